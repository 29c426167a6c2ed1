/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/labels.h"

#include <string.h>

#define SEPARATOR " / "
#define MISSING_LABEL "-"
#define NAME_WITHOUT_LABELS "All runs"

static gboolean
means_absence (const char *text)
{
  return g_str_equal (text, MISSING_LABEL) || g_str_equal (text, NAME_WITHOUT_LABELS);
}

/* One that could pass for punctuation is quoted. */
static void
append_label (GString *name, const char *label)
{
  if (strchr (label, '"') == NULL && strstr (label, " /") == NULL && strstr (label, "/ ") == NULL
      && !means_absence (label))
    {
      g_string_append (name, label);
      return;
    }

  g_string_append_c (name, '"');
  for (const char *p = label; *p != '\0'; p++)
    g_string_append_len (name, *p == '"' ? "\"\"" : p, *p == '"' ? 2 : 1);
  g_string_append_c (name, '"');
}

char *
tare_labels_join (char *const *labels)
{
  int last = TARE_N_LABELS - 1;

  while (last >= 0 && labels[last] == NULL)
    last--;

  GString *name = g_string_new (last < 0 ? NAME_WITHOUT_LABELS : NULL);

  for (int i = 0; i <= last; i++)
    {
      if (i > 0)
        g_string_append (name, SEPARATOR);
      if (labels[i] != NULL)
        append_label (name, labels[i]);
      else
        g_string_append (name, MISSING_LABEL);
    }
  return g_string_free (name, FALSE);
}

/* Returns where the label at @start ends: at a separator, or with the name. */
static const char *
find_end (const char *start)
{
  for (gboolean is_quoted = FALSE; *start != '\0' && (is_quoted || !g_str_has_prefix (start, SEPARATOR));
       start++)
    is_quoted ^= *start == '"';
  return start;
}

static char *
unquote (const char *start, const char *end)
{
  GString *label = g_string_new (NULL);

  for (const char *p = start + (*start == '"'); p < end; p++)
    if (*p != '"' || ++p < end)
      g_string_append_c (label, *p);
  return g_string_free (label, FALSE);
}

char *
tare_series_copy_label (const TareSeries *series, TareLabel label)
{
  if (!(series->flags & TARE_SERIES_FRAMES) || series->runs->len == 0
      || tare_series_get_run (series, 0)->pair == NULL)
    return NULL;

  const char *start = tare_series_get_plain_name (series);
  const char *end = find_end (start);

  for (TareLabel i = 0; i < label; i++)
    {
      if (*end == '\0')
        return NULL;
      start = end + strlen (SEPARATOR);
      end = find_end (start);
    }

  g_autofree char *written = g_strndup (start, end - start);

  return means_absence (written) ? NULL : unquote (start, end);
}
