/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/headings.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "wording/names.h"
#include "wording/row.h"

struct TareHeadings
{
  const TareGroups *groups;
  const char **titles; /* by index of the group */
  gsize shared_length;
};

static const char *
skip_namespaces (const char *name)
{
  for (const char *rest = name; rest != NULL; rest = tare_name_skip_namespace (rest))
    name = rest;
  return name;
}

/* Gives the titles that several have one more namespace, and returns whether any had one to take. */
static gboolean
lengthen_twins (TareHeadings *headings)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) twins = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean has_grown = FALSE;

  for (guint i = 0; i < headings->groups->n_groups; i++)
    if (!g_hash_table_add (seen, (gpointer) headings->titles[i]))
      g_hash_table_add (twins, (gpointer) headings->titles[i]);

  for (guint i = 0; i < headings->groups->n_groups; i++)
    {
      const char *longer = headings->groups->groups[i].name;

      if (longer == headings->titles[i] || !g_hash_table_contains (twins, headings->titles[i]))
        continue;
      while (tare_name_skip_namespace (longer) != headings->titles[i])
        longer = tare_name_skip_namespace (longer);
      headings->titles[i] = longer;
      has_grown = TRUE;
    }
  return has_grown;
}

/* A start that all names share, as "Sort/" in "Sort/size=10", tells none from another. */
static void
skip_shared_start (TareHeadings *headings)
{
  const TareGroup *groups = headings->groups->groups;
  guint n = headings->groups->n_groups;
  gsize length = n > 1 ? G_MAXSIZE : 0;

  for (guint i = 0; i < n && length > 0; i++)
    length = tare_name_measure_shared (groups[0].name, groups[i].name, length);
  for (guint i = 0; i < n; i++)
    headings->titles[i] = MAX (headings->titles[i], groups[i].name + length);
  headings->shared_length = length;
}

TareHeadings *
tare_headings_new (const TareGroups *groups)
{
  TareHeadings *headings = g_new (TareHeadings, 1);

  headings->groups = groups;
  headings->titles = g_new0 (const char *, groups->n_groups);
  for (guint i = 0; i < groups->n_groups; i++)
    {
      const TareGroup *group = &groups->groups[i];
      gboolean is_file_name = tare_row_has_flag (group->rows[0], TARE_SERIES_INCIDENTAL_NAME);

      headings->titles[i] = is_file_name ? group->name : skip_namespaces (group->name);
    }
  while (lengthen_twins (headings))
    continue;
  skip_shared_start (headings);
  return headings;
}

void
tare_headings_free (TareHeadings *headings)
{
  g_free (headings->titles);
  g_free (headings);
}

const char *
tare_headings_get_title (const TareHeadings *headings, const TareGroup *group)
{
  return headings->titles[group - headings->groups->groups];
}

char *
tare_headings_format_suite (const TareHeadings *headings, const TareGroup *group)
{
  const char *end = tare_headings_get_title (headings, group);
  const char *start = group->name;

  if (end <= start + headings->shared_length)
    return NULL;
  for (const char *next = start; next != NULL && next < end; next = tare_name_skip_namespace (next))
    start = next;
  while (end > start && strchr (".:/", end[-1]) != NULL)
    end--;
  return g_strndup (start, end - start);
}

/* For each of the @n characters of @title, how far it is from the nearest that must stay. */
static guint *
measure_distances (const TareHeadings *headings, const char *title, guint n)
{
  g_autofree guint8 *is_fork = g_new0 (guint8, strlen (title) + 1);
  guint *distances = g_new0 (guint, n);
  const char *place = title;

  for (guint i = 0; i < headings->groups->n_groups; i++)
    {
      gsize shared = 0;

      while (title[shared] != '\0' && title[shared] == headings->titles[i][shared])
        shared++;
      is_fork[shared] = TRUE;
    }

  for (guint i = 0; i < n; i++, place = g_utf8_next_char (place))
    if (i > 0 && i < n - 1
        && memchr (is_fork + (place - title), TRUE, g_utf8_next_char (place) - place) == NULL)
      distances[i] = distances[i - 1] + 1;
  for (guint i = n - 1; i-- > 0;)
    distances[i] = MIN (distances[i], distances[i + 1] + 1);
  return distances;
}

char *
tare_headings_abridge (const TareHeadings *headings, const TareGroup *group, guint length)
{
  const char *title = tare_headings_get_title (headings, group);
  guint n = g_utf8_strlen (title, -1);

  if (n <= length)
    return g_strdup (title);

  g_autofree guint *distances = measure_distances (headings, title, n);
  GString *text = g_string_new (NULL);

  for (guint reach = length / 2 + 1; reach-- > 0;)
    {
      const char *place = title;

      g_string_truncate (text, 0);
      for (guint i = 0; i < n; i++, place = g_utf8_next_char (place))
        if (i == 0 || distances[i] <= reach)
          g_string_append_unichar (text, g_utf8_get_char (place));
        else if (distances[i - 1] <= reach)
          g_string_append (text, "…");
      if (g_utf8_strlen (text->str, -1) <= length)
        break;
    }
  return g_string_free (text, FALSE);
}

char *
tare_line_describe_fold (const TareLine *line)
{
  guint n = line->n_folded;

  if (line->kind != TARE_LINE_SECTION)
    /* Translators: %u is a number of metrics. There is room for about 12 letters. */
    return g_strdup_printf (ngettext ("%'u more", "%'u more", n), n);
  if (line->group->section == TARE_SECTION_NOT_RUN)
    return g_strdup_printf (
        ngettext ("%'u benchmark not run this time", "%'u benchmarks not run this time", n), n);
  return g_strdup_printf (
      ngettext ("%'u benchmark with no clear change", "%'u benchmarks with no clear change", n), n);
}

const char *
tare_line_explain_fold (const TareLine *line)
{
  if (line->kind != TARE_LINE_SECTION)
    return _ ("Show or hide this benchmark’s other metrics. A regression is never among them.");
  if (line->group->section == TARE_SECTION_NOT_RUN)
    return _ ("Show or hide the benchmarks that are in the baseline, but were skipped or are missing from "
              "the candidate");
  return _ ("Show or hide the benchmarks in which no metric clearly changed");
}

char *
tare_line_speak (const TareLine *line)
{
  guint n = line->n_folded;

  if (line->kind == TARE_LINE_SECTION)
    return tare_line_describe_fold (line);

  g_autofree char *row = tare_row_speak (line->row);
  g_autofree char *more =
      n > 0 ? g_strdup_printf (ngettext ("%'u more metric", "%'u more metrics", n), n) : NULL;

  return tare_join (", ", row, more);
}
