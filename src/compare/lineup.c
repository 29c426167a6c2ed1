/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/lineup.h"

typedef enum
{
  FOLD_UNTOUCHED,
  FOLD_OPEN,
  FOLD_CLOSED,
} FoldState;

struct TareLineup
{
  TareRowOrder order;
  guint filter;
  GStrv words;
  char *labels[TARE_N_LABELS];
  FoldState sections[TARE_N_SECTIONS];
  GHashTable *open_names;

  TareGroups *groups;
  GPtrArray *sorted;      /* every TareRow */
  GPtrArray *search_keys; /* by index in the comparison; NULL until the first search */
  GArray *lines;
};

TareLineup *
tare_lineup_new (void)
{
  TareLineup *lineup = g_new0 (TareLineup, 1);

  lineup->filter = TARE_ROW_FILTER_ALL;
  lineup->open_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  lineup->lines = g_array_new (FALSE, FALSE, sizeof (TareLine));
  return lineup;
}

static void
forget_comparison (TareLineup *lineup)
{
  g_clear_pointer (&lineup->search_keys, g_ptr_array_unref);
  g_clear_pointer (&lineup->sorted, g_ptr_array_unref);
  g_clear_pointer (&lineup->groups, tare_groups_free);
}

void
tare_lineup_free (TareLineup *lineup)
{
  forget_comparison (lineup);
  g_strfreev (lineup->words);
  for (TareLabel label = 0; label < TARE_N_LABELS; label++)
    g_free (lineup->labels[label]);
  g_hash_table_unref (lineup->open_names);
  g_array_unref (lineup->lines);
  g_free (lineup);
}

static char *
fold_case (const char *text)
{
  g_autofree char *normal = NULL;

  if (g_str_is_ascii (text))
    return g_ascii_strdown (text, -1);
  normal = g_utf8_normalize (text, -1, G_NORMALIZE_ALL);
  return g_utf8_casefold (normal != NULL ? normal : "", -1);
}

static GPtrArray *
make_search_keys (const TareComparison *comparison)
{
  GPtrArray *keys = g_ptr_array_new_full (comparison->n_rows, g_free);

  for (guint i = 0; i < comparison->n_rows; i++)
    {
      g_autofree char *text = g_strjoin (" ", comparison->rows[i].name, comparison->rows[i].metric, NULL);

      g_ptr_array_add (keys, fold_case (text));
    }
  return keys;
}

static gboolean
is_narrowed (const TareLineup *lineup)
{
  for (TareLabel label = 0; label < TARE_N_LABELS; label++)
    if (lineup->labels[label] != NULL)
      return TRUE;
  return lineup->filter != TARE_ROW_FILTER_ALL || (lineup->words != NULL && lineup->words[0] != NULL);
}

static gboolean
matches (TareLineup *lineup, const TareRow *row)
{
  const TareComparison *comparison = lineup->groups->comparison;

  for (guint i = 0; lineup->words != NULL && lineup->words[i] != NULL; i++)
    {
      if (lineup->search_keys == NULL)
        lineup->search_keys = make_search_keys (comparison);
      if (strstr (lineup->search_keys->pdata[row - comparison->rows], lineup->words[i]) == NULL)
        return FALSE;
    }
  return tare_row_filter_passes (lineup->filter, row) && tare_row_has_labels (row, lineup->labels);
}

static gboolean
is_prominent (const TareGroup *group, const TareRow *row)
{
  for (guint i = 0; i < group->n_prominent; i++)
    if (group->rows[i] == row)
      return TRUE;
  return FALSE;
}

/* A benchmark takes the place of its first row in view, so that no hidden figure decides the order. */
static GPtrArray *
list_groups (TareLineup *lineup)
{
  g_autofree guint8 *is_listed = g_new0 (guint8, lineup->groups->n_groups + 1);
  GPtrArray *listed = g_ptr_array_sized_new (lineup->groups->n_groups);

  for (guint i = 0; i < lineup->sorted->len; i++)
    {
      const TareRow *row = lineup->sorted->pdata[i];
      const TareGroup *group = tare_groups_find (lineup->groups, row);
      gsize index = group - lineup->groups->groups;

      if (!is_listed[index] && (is_narrowed (lineup) ? matches (lineup, row) : is_prominent (group, row)))
        {
          is_listed[index] = TRUE;
          g_ptr_array_add (listed, (gpointer) group);
        }
    }
  return listed;
}

static void
add_matches (TareLineup *lineup, const TareGroup *group)
{
  TareLine line = { TARE_LINE_HEAD, group };

  for (guint i = 0; i < group->n_rows; i++)
    if (group->n_rows == 1 || matches (lineup, group->rows[i]))
      {
        line.row = group->rows[i];
        g_array_append_val (lineup->lines, line);
        line.kind = TARE_LINE_METRIC;
      }
}

static void
add_group (TareLineup *lineup, const TareGroup *group)
{
  TareLine head = { TARE_LINE_HEAD, group, group->rows[0], group->n_rows - group->n_prominent };

  head.is_open = head.n_folded > 0 && g_hash_table_contains (lineup->open_names, group->name);
  g_array_append_val (lineup->lines, head);
  for (guint i = 1; i < (head.is_open ? group->n_rows : group->n_prominent); i++)
    g_array_append_vals (lineup->lines, &(TareLine){ TARE_LINE_METRIC, group, group->rows[i] }, 1);
}

static void
add_section (TareLineup *lineup, TareGroupSection section, GPtrArray *groups)
{
  g_autoptr (GPtrArray) members = g_ptr_array_new ();
  FoldState state = lineup->sections[section];
  gboolean is_open = state == FOLD_UNTOUCHED ? lineup->lines->len == 0 : state == FOLD_OPEN;

  for (guint i = 0; i < groups->len; i++)
    if (((const TareGroup *) groups->pdata[i])->section == section)
      g_ptr_array_add (members, groups->pdata[i]);

  if (members->len == groups->len)
    is_open = TRUE;
  else if (members->len > 0 && section != TARE_SECTION_NEWS)
    {
      const TareGroup *first = members->pdata[0];
      TareLine line = { TARE_LINE_SECTION, first, first->rows[0], members->len, is_open };

      g_array_append_val (lineup->lines, line);
    }
  for (guint i = 0; i < members->len && is_open; i++)
    add_group (lineup, members->pdata[i]);
}

static void
make_lines (TareLineup *lineup)
{
  if (lineup->groups == NULL)
    return;

  g_autoptr (GPtrArray) groups = list_groups (lineup);

  g_array_set_size (lineup->lines, 0);
  if (is_narrowed (lineup))
    for (guint i = 0; i < groups->len; i++)
      add_matches (lineup, groups->pdata[i]);
  else
    for (TareGroupSection section = 0; section < TARE_N_SECTIONS; section++)
      add_section (lineup, section, groups);
}

void
tare_lineup_set_comparison (TareLineup *lineup, const TareComparison *comparison)
{
  TareGroups *groups = tare_groups_new (comparison);

  forget_comparison (lineup);
  lineup->groups = groups;
  tare_lineup_set_order (lineup, lineup->order);
}

void
tare_lineup_set_order (TareLineup *lineup, TareRowOrder order)
{
  lineup->order = order;
  g_clear_pointer (&lineup->sorted, g_ptr_array_unref);
  if (lineup->groups != NULL)
    lineup->sorted = tare_comparison_sort_rows (lineup->groups->comparison, order);
  make_lines (lineup);
}

void
tare_lineup_set_filter (TareLineup *lineup, guint filter)
{
  lineup->filter = filter;
  make_lines (lineup);
}

void
tare_lineup_set_search (TareLineup *lineup, const char *text)
{
  g_autofree char *folded = fold_case (text);

  g_strfreev (lineup->words);
  lineup->words = g_strsplit (g_strstrip (folded), " ", -1);
  make_lines (lineup);
}

void
tare_lineup_set_labels (TareLineup *lineup, const char *const labels[TARE_N_LABELS])
{
  for (TareLabel label = 0; label < TARE_N_LABELS; label++)
    {
      g_free (lineup->labels[label]);
      lineup->labels[label] = g_strdup (labels[label]);
    }
  make_lines (lineup);
}

void
tare_lineup_set_open (TareLineup *lineup, guint position, gboolean is_open)
{
  const TareLine *line = tare_lineup_get_line (lineup, position);

  if (line == NULL || line->n_folded == 0)
    return;
  if (line->kind == TARE_LINE_SECTION)
    lineup->sections[line->group->section] = is_open ? FOLD_OPEN : FOLD_CLOSED;
  else if (is_open)
    g_hash_table_add (lineup->open_names, g_strdup (line->group->name));
  else
    g_hash_table_remove (lineup->open_names, line->group->name);
  make_lines (lineup);
}

void
tare_lineup_reveal (TareLineup *lineup, const TareRow *row)
{
  const TareGroup *group = tare_groups_find (lineup->groups, row);
  guint position;

  if (is_narrowed (lineup) || tare_lineup_find_row (lineup, row, &position))
    return;
  lineup->sections[group->section] = FOLD_OPEN;
  if (!is_prominent (group, row))
    g_hash_table_add (lineup->open_names, g_strdup (group->name));
  make_lines (lineup);
}

const TareGroups *
tare_lineup_get_groups (const TareLineup *lineup)
{
  return lineup->groups;
}

guint
tare_lineup_count_lines (const TareLineup *lineup)
{
  return lineup->lines->len;
}

const TareLine *
tare_lineup_get_line (const TareLineup *lineup, guint position)
{
  return position < lineup->lines->len ? &g_array_index (lineup->lines, TareLine, position) : NULL;
}

gboolean
tare_lineup_find_row (const TareLineup *lineup, const TareRow *row, guint *position)
{
  const TareLine *line;

  for (guint i = 0; (line = tare_lineup_get_line (lineup, i)) != NULL; i++)
    if (line->row == row && line->kind != TARE_LINE_SECTION)
      {
        *position = i;
        return TRUE;
      }
  return FALSE;
}

gboolean
tare_lineup_find_section (const TareLineup *lineup, TareGroupSection section, guint *position)
{
  const TareLine *line;

  for (guint i = 0; (line = tare_lineup_get_line (lineup, i)) != NULL; i++)
    if (line->kind == TARE_LINE_SECTION && line->group->section == section)
      {
        *position = i;
        return TRUE;
      }
  return FALSE;
}

gboolean
tare_lineup_find_open_fold (const TareLineup *lineup, guint position, guint *fold)
{
  const TareLine *line = tare_lineup_get_line (lineup, position);

  if (line == NULL)
    return FALSE;
  while (line->kind == TARE_LINE_METRIC)
    line = tare_lineup_get_line (lineup, --position);
  *fold = position;
  return line->is_open
         || (line->kind == TARE_LINE_HEAD && tare_lineup_find_section (lineup, line->group->section, fold));
}
