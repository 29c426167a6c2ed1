/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/outline.h"

typedef enum
{
  FOLD_UNTOUCHED,
  FOLD_OPEN,
  FOLD_CLOSED,
} FoldState;

struct TareOutline
{
  TareRowOrder order;
  guint filter;
  GStrv words;
  FoldState sections[TARE_N_SECTIONS];
  GHashTable *open_names;

  TareGroups *groups;
  GPtrArray *sorted;      /* every TareRow */
  GPtrArray *search_keys; /* by index in the comparison; NULL until the first search */
  GArray *lines;
};

TareOutline *
tare_outline_new (void)
{
  TareOutline *outline = g_new0 (TareOutline, 1);

  outline->filter = TARE_ROW_FILTER_ALL;
  outline->open_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  outline->lines = g_array_new (FALSE, FALSE, sizeof (TareLine));
  return outline;
}

static void
forget_comparison (TareOutline *outline)
{
  g_clear_pointer (&outline->search_keys, g_ptr_array_unref);
  g_clear_pointer (&outline->sorted, g_ptr_array_unref);
  g_clear_pointer (&outline->groups, tare_groups_free);
}

void
tare_outline_free (TareOutline *outline)
{
  forget_comparison (outline);
  g_strfreev (outline->words);
  g_hash_table_unref (outline->open_names);
  g_array_unref (outline->lines);
  g_free (outline);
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
is_narrowed (const TareOutline *outline)
{
  return outline->filter != TARE_ROW_FILTER_ALL || (outline->words != NULL && outline->words[0] != NULL);
}

static gboolean
matches (TareOutline *outline, const TareRow *row)
{
  const TareComparison *comparison = outline->groups->comparison;

  for (guint i = 0; outline->words != NULL && outline->words[i] != NULL; i++)
    {
      if (outline->search_keys == NULL)
        outline->search_keys = make_search_keys (comparison);
      if (strstr (outline->search_keys->pdata[row - comparison->rows], outline->words[i]) == NULL)
        return FALSE;
    }
  return tare_row_filter_passes (outline->filter, row);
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
list_groups (TareOutline *outline)
{
  g_autofree guint8 *is_listed = g_new0 (guint8, outline->groups->n_groups + 1);
  GPtrArray *listed = g_ptr_array_sized_new (outline->groups->n_groups);

  for (guint i = 0; i < outline->sorted->len; i++)
    {
      const TareRow *row = outline->sorted->pdata[i];
      const TareGroup *group = tare_groups_find (outline->groups, row);
      gsize index = group - outline->groups->groups;

      if (!is_listed[index] && (is_narrowed (outline) ? matches (outline, row) : is_prominent (group, row)))
        {
          is_listed[index] = TRUE;
          g_ptr_array_add (listed, (gpointer) group);
        }
    }
  return listed;
}

static void
add_matches (TareOutline *outline, const TareGroup *group)
{
  TareLine line = { TARE_LINE_HEAD, group };

  for (guint i = 0; i < group->n_rows; i++)
    if (group->n_rows == 1 || matches (outline, group->rows[i]))
      {
        line.row = group->rows[i];
        g_array_append_val (outline->lines, line);
        line.kind = TARE_LINE_METRIC;
      }
}

static void
add_group (TareOutline *outline, const TareGroup *group)
{
  TareLine head = { TARE_LINE_HEAD, group, group->rows[0], group->n_rows - group->n_prominent };

  head.is_open = head.n_folded > 0 && g_hash_table_contains (outline->open_names, group->name);
  g_array_append_val (outline->lines, head);
  for (guint i = 1; i < (head.is_open ? group->n_rows : group->n_prominent); i++)
    g_array_append_vals (outline->lines, &(TareLine){ TARE_LINE_METRIC, group, group->rows[i] }, 1);
}

static void
add_section (TareOutline *outline, TareSection section, GPtrArray *groups)
{
  g_autoptr (GPtrArray) members = g_ptr_array_new ();
  FoldState state = outline->sections[section];
  gboolean is_open = state == FOLD_UNTOUCHED ? outline->lines->len == 0 : state == FOLD_OPEN;

  for (guint i = 0; i < groups->len; i++)
    if (((const TareGroup *) groups->pdata[i])->section == section)
      g_ptr_array_add (members, groups->pdata[i]);

  if (members->len > 0 && section != TARE_SECTION_NEWS)
    {
      const TareGroup *first = members->pdata[0];
      TareLine line = { TARE_LINE_SECTION, first, first->rows[0], members->len, is_open };

      g_array_append_val (outline->lines, line);
    }
  for (guint i = 0; i < members->len && is_open; i++)
    add_group (outline, members->pdata[i]);
}

static void
make_lines (TareOutline *outline)
{
  if (outline->groups == NULL)
    return;

  g_autoptr (GPtrArray) groups = list_groups (outline);

  g_array_set_size (outline->lines, 0);
  if (is_narrowed (outline))
    for (guint i = 0; i < groups->len; i++)
      add_matches (outline, groups->pdata[i]);
  else
    for (TareSection section = 0; section < TARE_N_SECTIONS; section++)
      add_section (outline, section, groups);
}

void
tare_outline_set_comparison (TareOutline *outline, const TareComparison *comparison)
{
  TareGroups *groups = tare_groups_new (comparison);

  forget_comparison (outline);
  outline->groups = groups;
  tare_outline_set_order (outline, outline->order);
}

void
tare_outline_set_order (TareOutline *outline, TareRowOrder order)
{
  outline->order = order;
  g_clear_pointer (&outline->sorted, g_ptr_array_unref);
  if (outline->groups != NULL)
    outline->sorted = tare_comparison_sort_rows (outline->groups->comparison, order);
  make_lines (outline);
}

void
tare_outline_set_filter (TareOutline *outline, guint filter)
{
  outline->filter = filter;
  make_lines (outline);
}

void
tare_outline_set_search (TareOutline *outline, const char *text)
{
  g_autofree char *folded = fold_case (text);

  g_strfreev (outline->words);
  outline->words = g_strsplit (g_strstrip (folded), " ", -1);
  make_lines (outline);
}

void
tare_outline_set_open (TareOutline *outline, guint position, gboolean is_open)
{
  const TareLine *line = tare_outline_get_line (outline, position);

  if (line == NULL || line->n_folded == 0)
    return;
  if (line->kind == TARE_LINE_SECTION)
    outline->sections[line->group->section] = is_open ? FOLD_OPEN : FOLD_CLOSED;
  else if (is_open)
    g_hash_table_add (outline->open_names, g_strdup (line->group->name));
  else
    g_hash_table_remove (outline->open_names, line->group->name);
  make_lines (outline);
}

void
tare_outline_reveal (TareOutline *outline, const TareRow *row)
{
  const TareGroup *group = tare_groups_find (outline->groups, row);
  guint position;

  if (is_narrowed (outline) || tare_outline_find_row (outline, row, &position))
    return;
  outline->sections[group->section] = FOLD_OPEN;
  if (!is_prominent (group, row))
    g_hash_table_add (outline->open_names, g_strdup (group->name));
  make_lines (outline);
}

const TareGroups *
tare_outline_get_groups (const TareOutline *outline)
{
  return outline->groups;
}

guint
tare_outline_count_lines (const TareOutline *outline)
{
  return outline->lines->len;
}

const TareLine *
tare_outline_get_line (const TareOutline *outline, guint position)
{
  return position < outline->lines->len ? &g_array_index (outline->lines, TareLine, position) : NULL;
}

gboolean
tare_outline_find_row (const TareOutline *outline, const TareRow *row, guint *position)
{
  const TareLine *line;

  for (guint i = 0; (line = tare_outline_get_line (outline, i)) != NULL; i++)
    if (line->row == row && line->kind != TARE_LINE_SECTION)
      {
        *position = i;
        return TRUE;
      }
  return FALSE;
}

gboolean
tare_outline_find_section (const TareOutline *outline, TareSection section, guint *position)
{
  const TareLine *line;

  for (guint i = 0; (line = tare_outline_get_line (outline, i)) != NULL; i++)
    if (line->kind == TARE_LINE_SECTION && line->group->section == section)
      {
        *position = i;
        return TRUE;
      }
  return FALSE;
}

gboolean
tare_outline_find_open_fold (const TareOutline *outline, guint position, guint *fold)
{
  const TareLine *line = tare_outline_get_line (outline, position);

  if (line == NULL)
    return FALSE;
  while (line->kind == TARE_LINE_METRIC)
    line = tare_outline_get_line (outline, --position);
  *fold = position;
  return line->is_open || (line->kind == TARE_LINE_HEAD && tare_outline_find_section (outline, line->group->section, fold));
}
