/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/row-model.h"

struct _TareRowModel
{
  GObject parent_instance;

  TareLineup *lineup;
  TareHeadings *headings;
  TareSide lone_side;
  guint n_items; /* as last announced */
  char *followed_name;
  char *followed_metric;
};

static guint rows_changed_signal;

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (TareRowModel, tare_row_model, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
announce (TareRowModel *self)
{
  guint old_length = self->n_items;
  guint common;

  self->n_items = tare_lineup_count_lines (self->lineup);
  common = MIN (old_length, self->n_items);
  if (old_length != self->n_items)
    g_list_model_items_changed (G_LIST_MODEL (self), common, old_length - common, self->n_items - common);
  g_signal_emit (self, rows_changed_signal, 0);
}

static void
reveal_and_announce (TareRowModel *self)
{
  const TareRow *followed = tare_row_model_get_followed (self);

  if (followed != NULL)
    tare_lineup_reveal (self->lineup, followed);
  announce (self);
}

void
tare_row_model_set_comparison (TareRowModel *self, const TareComparison *comparison, TareSide lone_side)
{
  /* Widgets point into it until they have heard of the change. */
  const TareComparison *shown = tare_row_model_get_comparison (self);
  g_autoptr (TareComparison) previous = shown != NULL ? tare_comparison_ref (shown) : NULL;

  self->lone_side = lone_side;
  g_clear_pointer (&self->headings, tare_headings_free);
  tare_lineup_set_comparison (self->lineup, comparison);
  self->headings = tare_headings_new (tare_lineup_get_groups (self->lineup));
  reveal_and_announce (self);
}

TareSide
tare_row_model_get_lone_side (TareRowModel *self)
{
  return self->lone_side;
}

const TareComparison *
tare_row_model_get_comparison (TareRowModel *self)
{
  const TareGroups *groups = tare_lineup_get_groups (self->lineup);

  return groups != NULL ? groups->comparison : NULL;
}

const TareHeadings *
tare_row_model_get_headings (TareRowModel *self)
{
  return self->headings;
}

const TareLineup *
tare_row_model_get_lineup (TareRowModel *self)
{
  return self->lineup;
}

void
tare_row_model_set_order (TareRowModel *self, TareRowOrder order)
{
  tare_lineup_set_order (self->lineup, order);
  announce (self);
}

void
tare_row_model_set_filter (TareRowModel *self, guint filter)
{
  tare_lineup_set_filter (self->lineup, filter);
  reveal_and_announce (self);
}

void
tare_row_model_set_search (TareRowModel *self, const char *text)
{
  tare_lineup_set_search (self->lineup, text);
  reveal_and_announce (self);
}

void
tare_row_model_set_labels (TareRowModel *self, const char *const labels[TARE_N_LABELS])
{
  tare_lineup_set_labels (self->lineup, labels);
  reveal_and_announce (self);
}

void
tare_row_model_set_open (TareRowModel *self, guint position, gboolean is_open)
{
  tare_lineup_set_open (self->lineup, position, is_open);
  announce (self);
}

void
tare_row_model_follow (TareRowModel *self, const TareRow *row)
{
  g_free (self->followed_name);
  g_free (self->followed_metric);
  self->followed_name = row != NULL ? g_strdup (row->name) : NULL;
  self->followed_metric = row != NULL ? g_strdup (row->metric) : NULL;
}

const TareRow *
tare_row_model_get_followed (TareRowModel *self)
{
  if (self->followed_name == NULL)
    return NULL;
  return tare_comparison_find_row (tare_row_model_get_comparison (self), self->followed_name,
                                   self->followed_metric);
}

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return TARE_ROW_MODEL (model)->n_items;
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

  tare_row_model_follow (self, NULL);
  g_clear_pointer (&self->headings, tare_headings_free);
  tare_lineup_free (self->lineup);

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
  self->lineup = tare_lineup_new ();
}

TareRowModel *
tare_row_model_new (void)
{
  return g_object_new (TARE_TYPE_ROW_MODEL, NULL);
}
