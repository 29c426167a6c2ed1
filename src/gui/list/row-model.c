/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/row-model.h"

#include <math.h>

#include "wording/names.h"

struct _TareRowModel
{
  GObject parent_instance;

  TareComparison *comparison;
  TareSide lone_side;
  gsize shared_length;
  TareRowOrder order;
  guint filter;
  GStrv words;

  GPtrArray *sorted;      /* every TareRow, in order */
  GPtrArray *listed;      /* those that pass the filter and the search */
  GPtrArray *search_keys; /* by index in the comparison; NULL until the first search */
};

static guint rows_changed_signal;

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (TareRowModel, tare_row_model, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static gboolean
passes_filter (const TareRow *row, guint filter)
{
  if (filter == TARE_ROW_FILTER_ALL)
    return TRUE;
  if (filter == TARE_ROW_FILTER_OVER_BUDGET)
    return tare_row_fails_budget (row);
  if (filter == TARE_ROW_FILTER_WORSE_TAIL)
    return tare_row_hides_worse_tail (row);
  if (tare_row_is_skipped (row))
    return filter == TARE_ROW_FILTER_SKIPPED;
  return filter == (row->is_accepted ? TARE_ROW_FILTER_ACCEPTED : row->verdict);
}

guint
tare_row_filter_count (guint filter, const TareComparison *comparison)
{
  guint count = 0;

  for (guint i = 0; i < comparison->n_rows; i++)
    count += passes_filter (&comparison->rows[i], filter);
  return count;
}

static char *
fold (const char *text)
{
  g_autofree char *normal = NULL;

  if (g_str_is_ascii (text))
    return g_ascii_strdown (text, -1);
  normal = g_utf8_normalize (text, -1, G_NORMALIZE_ALL);
  return g_utf8_casefold (normal != NULL ? normal : "", -1);
}

static char *
make_collation_key (const char *text)
{
  return g_utf8_collate_key_for_filename (text, -1);
}

static GPtrArray *
make_keys (const TareComparison *comparison, char *(*make_key) (const char *text))
{
  GPtrArray *keys = g_ptr_array_new_full (comparison->n_rows, g_free);

  for (guint i = 0; i < comparison->n_rows; i++)
    {
      g_autofree char *text = g_strjoin (" ", comparison->rows[i].name, comparison->rows[i].metric, NULL);

      g_ptr_array_add (keys, make_key (text));
    }
  return keys;
}

static gboolean
matches_search (TareRowModel *self, const TareRow *row)
{
  for (guint i = 0; self->words != NULL && self->words[i] != NULL; i++)
    {
      if (self->search_keys == NULL)
        self->search_keys = make_keys (self->comparison, fold);
      if (strstr (self->search_keys->pdata[row - self->comparison->rows], self->words[i]) == NULL)
        return FALSE;
    }
  return TRUE;
}

typedef struct
{
  const TareRow *rows;
  GPtrArray *keys;
} Collation;

static int
compare_names (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const Collation *collation = user_data;

  return strcmp (collation->keys->pdata[*(const TareRow *const *) a - collation->rows],
                 collation->keys->pdata[*(const TareRow *const *) b - collation->rows]);
}

static double
get_harm (const TareRow *row)
{
  double change = tare_row_orient (row, row->shown).change;

  if (!isnan (change))
    return change;
  /* A cost that rose from nothing has no percentage, yet none is greater. */
  return row->verdict == TARE_VERDICT_REGRESSION ? INFINITY : -INFINITY;
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  double first = get_harm (*(const TareRow *const *) a);
  double second = get_harm (*(const TareRow *const *) b);

  return (first < second) - (first > second);
}

static void
sort (TareRowModel *self)
{
  g_ptr_array_set_size (self->sorted, 0);
  if (self->comparison == NULL)
    return;

  for (guint i = 0; i < self->comparison->n_rows; i++)
    g_ptr_array_add (self->sorted, &self->comparison->rows[i]);

  if (self->order == TARE_ROW_ORDER_CHANGE)
    g_ptr_array_sort (self->sorted, compare_changes);
  else if (self->order == TARE_ROW_ORDER_NAME)
    {
      g_autoptr (GPtrArray) keys = make_keys (self->comparison, make_collation_key);

      g_ptr_array_sort_with_data (self->sorted, compare_names, &(Collation){ self->comparison->rows, keys });
    }
}

static void
relist (TareRowModel *self)
{
  guint old_length = self->listed->len;
  guint common;

  g_ptr_array_set_size (self->listed, 0);
  for (guint i = 0; i < self->sorted->len; i++)
    if (passes_filter (self->sorted->pdata[i], self->filter) && matches_search (self, self->sorted->pdata[i]))
      g_ptr_array_add (self->listed, self->sorted->pdata[i]);

  common = MIN (old_length, self->listed->len);
  if (old_length != self->listed->len)
    g_list_model_items_changed (G_LIST_MODEL (self), common, old_length - common, self->listed->len - common);
  g_signal_emit (self, rows_changed_signal, 0);
}

static gsize
measure_shared_namespaces (const TareComparison *comparison)
{
  gsize length = comparison->n_rows > 0 ? G_MAXSIZE : 0;

  for (guint i = 0; i < comparison->n_rows && length > 0; i++)
    length = tare_name_measure_shared (comparison->rows[0].name, comparison->rows[i].name, length);
  return length;
}

void
tare_row_model_set_comparison (TareRowModel *self, const TareComparison *comparison, TareSide lone_side)
{
  g_autoptr (TareComparison) previous = self->comparison;

  self->comparison = tare_comparison_ref (comparison);
  self->lone_side = lone_side;
  self->shared_length = measure_shared_namespaces (comparison);
  g_clear_pointer (&self->search_keys, g_ptr_array_unref);
  sort (self);
  relist (self);
}

TareSide
tare_row_model_get_lone_side (TareRowModel *self)
{
  return self->lone_side;
}

const TareComparison *
tare_row_model_get_comparison (TareRowModel *self)
{
  return self->comparison;
}

gsize
tare_row_model_get_shared_length (TareRowModel *self)
{
  return self->shared_length;
}

void
tare_row_model_set_order (TareRowModel *self, TareRowOrder order)
{
  self->order = order;
  sort (self);
  relist (self);
}

void
tare_row_model_set_filter (TareRowModel *self, guint filter)
{
  self->filter = filter;
  relist (self);
}

void
tare_row_model_set_search (TareRowModel *self, const char *text)
{
  g_autofree char *folded = fold (text);

  g_strfreev (self->words);
  self->words = g_strsplit (folded, " ", -1);
  relist (self);
}

const TareRow *
tare_row_model_get_row (TareRowModel *self, guint position)
{
  return position < self->listed->len ? self->listed->pdata[position] : NULL;
}

gboolean
tare_row_model_find (TareRowModel *self, const char *name, const char *metric, guint *position)
{
  return self->comparison != NULL
         && g_ptr_array_find (self->listed, tare_comparison_find_row (self->comparison, name, metric),
                              position);
}

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return TARE_ROW_MODEL (model)->listed->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
tare_row_model_finalize (GObject *object)
{
  TareRowModel *self = TARE_ROW_MODEL (object);

  g_clear_pointer (&self->comparison, tare_comparison_unref);
  g_clear_pointer (&self->search_keys, g_ptr_array_unref);
  g_ptr_array_unref (self->sorted);
  g_ptr_array_unref (self->listed);
  g_strfreev (self->words);

  G_OBJECT_CLASS (tare_row_model_parent_class)->finalize (object);
}

static void
tare_row_model_class_init (TareRowModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tare_row_model_finalize;

  rows_changed_signal = g_signal_new ("rows-changed", TARE_TYPE_ROW_MODEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                      NULL, G_TYPE_NONE, 0);
}

static void
tare_row_model_init (TareRowModel *self)
{
  self->filter = TARE_ROW_FILTER_ALL;
  self->sorted = g_ptr_array_new ();
  self->listed = g_ptr_array_new ();
}

TareRowModel *
tare_row_model_new (void)
{
  return g_object_new (TARE_TYPE_ROW_MODEL, NULL);
}
