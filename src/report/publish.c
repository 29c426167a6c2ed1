/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/publish.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"

#define MAX_TAG_LENGTH 64
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define LEAST_FENCE_LENGTH 3

typedef struct
{
  const char *text;
  guint count;
  const char *line; /* where it was last found, and the start of the next line */
  const char *next_line;
} Mark;

gboolean
tare_publish_check_tag (const char *tag, GError **error)
{
  gsize length = strspn (tag, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._/-");

  if (length > 0 && length <= MAX_TAG_LENGTH && tag[length] == '\0' && strstr (tag, "--") == NULL)
    return TRUE;
  g_set_error (
      error, TARE_ERROR, TARE_ERROR_USAGE,
      _ ("“%s” cannot be a tag. Use up to %d letters, digits, dots, slashes, underscores and single dashes."),
      tag, MAX_TAG_LENGTH);
  return FALSE;
}

gboolean
tare_publish_check_complete (const TareComparison *comparison, gboolean allow_missing, const char *path,
                             GError **error)
{
  for (const TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    {
      const TareSeries *series = row->series[TARE_SIDE_CANDIDATE];

      if (series == NULL && !allow_missing)
        g_set_error (
            error, TARE_ERROR, TARE_ERROR_NO_RESULTS,
            _ ("“%s” was not updated, because the results are partial: “%s” of the baseline is missing. Run "
               "the whole suite, or add --allow-missing."),
            path, row->name);
      else if (tare_row_is_skipped (row) && !allow_missing)
        g_set_error (
            error, TARE_ERROR, TARE_ERROR_NO_RESULTS,
            _ ("“%s” was not updated, because the results are partial: “%s” was skipped. Run the whole "
               "suite, or add --allow-missing."),
            path, row->name);
      else if (series != NULL && !tare_row_is_skipped (row)
               && (tare_row_has_failed_on (row, TARE_SIDE_CANDIDATE) || !tare_series_has_values (series)))
        g_set_error (
            error, TARE_ERROR, TARE_ERROR_NO_RESULTS,
            _ ("“%s” was not updated, because “%s” failed or measured nothing. Mend the benchmark, or leave "
               "it out with a rule of tare.ini."),
            path, row->name);
      else
        continue;
      return FALSE;
    }
  return TRUE;
}

static char *
spell_mark (const char *edge, const char *tag)
{
  return g_strdup_printf ("<!-- tare:%s%s%s -->", edge, tag != NULL ? " " : "", tag != NULL ? tag : "");
}

/* Follows fenced code, in which a document may well show the marks. @fence holds the one that is open. */
static gboolean
track_fence (GString *fence, const char *line)
{
  gsize length = *line == '`' ? strspn (line, "`") : strspn (line, "~");

  if (fence->len == 0 && length >= LEAST_FENCE_LENGTH
      && (*line == '~' || strchr (line + length, '`') == NULL))
    g_string_append_len (fence, line, length);
  else if (fence->len > 0 && g_str_has_prefix (line, fence->str) && line[length] == '\0')
    g_string_truncate (fence, 0);
  return fence->len > 0;
}

static void
find_marks (const char *document, gsize length, Mark *begin, Mark *end)
{
  g_autoptr (GString) fence = g_string_new (NULL);
  const char *limit = document + length;
  const char *line = document + (g_str_has_prefix (document, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0);

  while (line < limit)
    {
      const char *line_end = memchr (line, '\n', limit - line);
      const char *next_line = line_end != NULL ? line_end + 1 : limit;
      g_autofree char *text = g_strstrip (g_strndup (line, next_line - line));
      Mark *mark = g_str_equal (text, begin->text) ? begin : end;

      if (!track_fence (fence, text) && g_str_equal (text, mark->text))
        *mark = (Mark){ mark->text, mark->count + 1, line, next_line };
      line = next_line;
    }
}

static gboolean
read_document (const char *path, char **document, gsize *length, GError **error)
{
  /* Reading a pipe would wait for ever, and it could not be replaced anyway. */
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    {
      g_set_error (
          error, TARE_ERROR, TARE_ERROR_USAGE,
          _ ("There is no file “%s” to update. Name an existing Markdown document, or use -o to write a "
             "new one."),
          path);
      return FALSE;
    }
  return g_file_get_contents (path, document, length, error);
}

GString *
tare_publish_compose (const char *path, const char *tag, const char *markdown, GError **error)
{
  g_autofree char *begin_text = spell_mark ("begin", tag);
  g_autofree char *end_text = spell_mark ("end", tag);
  g_autofree char *document = NULL;
  Mark begin = { begin_text };
  Mark end = { end_text };
  gsize length;

  if (!read_document (path, &document, &length, error))
    return NULL;

  find_marks (document, length, &begin, &end);
  if (begin.count != 1 || end.count != 1 || end.line < begin.line)
    {
      g_set_error (
          error, TARE_ERROR, TARE_ERROR_USAGE,
          _ ("“%s” does not mark one place for the report. It needs these two lines, once each and in "
             "this order:\n%s\n%s"),
          path, begin_text, end_text);
      return NULL;
    }

  gboolean has_crlf = begin.next_line[-2] == '\r';
  GString *updated = g_string_new_len (document, begin.next_line - document);

  /* The blank line ends the report's last HTML block. */
  g_autofree char *section = g_strconcat (markdown, "\n", NULL);

  for (const char *p = section; *p != '\0'; p++)
    {
      if (*p == '\n' && has_crlf)
        g_string_append_c (updated, '\r');
      g_string_append_c (updated, *p);
    }
  return g_string_append_len (updated, end.line, document + length - end.line);
}
