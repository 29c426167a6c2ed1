/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/fields.h"

#include <string.h>

#include "formats/decode/limits.h"

TareFields
tare_fields_new (void)
{
  return (TareFields){ g_string_new (NULL), g_array_new (FALSE, FALSE, sizeof (guint)) };
}

void
tare_fields_clear (TareFields *row)
{
  g_string_free (row->text, TRUE);
  g_array_unref (row->starts);
}

void
tare_fields_empty (TareFields *row)
{
  g_string_truncate (row->text, 0);
  g_array_set_size (row->starts, 0);
}

void
tare_fields_assign (TareFields *row, const TareFields *other)
{
  tare_fields_empty (row);
  g_string_append_len (row->text, other->text->str, (gssize) other->text->len);
  g_array_append_vals (row->starts, other->starts->data, other->starts->len);
}

void
tare_fields_append (TareFields *row, const char *cell)
{
  guint start = row->text->len;

  g_array_append_val (row->starts, start);
  g_string_append_len (row->text, cell, (gssize) strlen (cell) + 1);
}

static inline gboolean
is_blank (char c)
{
  return c == ' ' || c == '\t';
}

static inline const char *
skip_padding (const TareFieldScanner *scanner, const char *p)
{
  while (p < scanner->end && is_blank (*p) && (*p != scanner->delimiter || *p == ' '))
    p++;
  return p;
}

static inline gboolean
ends_cell (const TareFieldScanner *scanner, const char *p)
{
  return p == scanner->end || *p == '\n' || *p == scanner->delimiter
         || (*p == '\t' && scanner->delimiter == ' ');
}

/* Returns the quote that closes the cell opened at @quote, or NULL if that is a stray one. */
static const char *
find_closing_quote (const TareFieldScanner *scanner, const char *quote)
{
  const char *p = quote + 1;

  while ((p = memchr (p, '"', scanner->end - p)) != NULL && p + 1 < scanner->end && p[1] == '"')
    p += 2;
  return p != NULL && (ends_cell (scanner, p + 1) || ends_cell (scanner, skip_padding (scanner, p + 1)))
             ? p
             : NULL;
}

static const char *
read_quoted_cell (TareFields *row, TareFieldScanner *scanner, const char *quote, const char *closing)
{
  for (const char *p = quote + 1; p < closing; p += *p == '"' ? 2 : 1)
    {
      scanner->next_line += *p == '\n';
      g_string_append_c (row->text, *p);
    }
  return ends_cell (scanner, closing + 1) ? closing + 1 : skip_padding (scanner, closing + 1);
}

static const char *
read_bare_cell (TareFields *row, TareFieldScanner *scanner, const char *start)
{
  gboolean has_comments = scanner->delimiter == ' ' || scanner->delimiter == TARE_TABLE_NO_DELIMITER;
  const char *p = start;

  for (; !ends_cell (scanner, p); p++)
    if (*p == '#' && has_comments && p > scanner->start && is_blank (p[-1]))
      {
        const char *line_end = memchr (p, '\n', scanner->end - p);

        g_string_append_len (row->text, start, p - start);
        return line_end != NULL ? line_end : scanner->end;
      }
    else if (*p == '\\' && scanner->delimiter == '|' && p + 1 < scanner->end && p[1] == '|')
      {
        g_string_append_len (row->text, start, p - start);
        start = ++p;
      }
  g_string_append_len (row->text, start, p - start);
  return p;
}

/* A table copied from a web page has no-break spaces where it seems to have plain ones. */
static void
fold_no_break_spaces (GString *text, gsize start)
{
  char *out = memchr (text->str + start, '\xc2', text->len - start);

  if (out == NULL)
    return;
  for (const char *p = out; p < text->str + text->len; p++)
    if (p[0] == '\xc2' && p[1] == '\xa0')
      {
        *out++ = ' ';
        p++;
      }
    else
      *out++ = *p;
  g_string_truncate (text, out - text->str);
}

/* Leaves out the spaces around the cell that starts at @start, and Markdown's bold and code marks. */
static void
finish_cell (TareFields *row, TareFieldScanner *scanner, guint start)
{
  static const char *const marks[] = { "**", "`" };
  GString *text = row->text;

  fold_no_break_spaces (text, start);

  gsize end = text->len;

  while (end > start && is_blank (text->str[end - 1]))
    end--;
  while (start < end && is_blank (text->str[start]))
    start++;
  for (gsize i = 0; scanner->delimiter == '|' && i < G_N_ELEMENTS (marks); i++)
    {
      gsize length = strlen (marks[i]);

      if (end - start > 2 * length && memcmp (text->str + start, marks[i], length) == 0
          && memcmp (text->str + end - length, marks[i], length) == 0)
        {
          start += length;
          end -= length;
        }
    }
  text->len = end;
  g_string_append_c (text, '\0');
  g_array_append_val (row->starts, start);
}

void
tare_fields_scan (TareFields *row, TareFieldScanner *scanner)
{
  const char *p = skip_padding (scanner, scanner->next);
  gboolean has_border = scanner->delimiter == '|' && p < scanner->end && *p == '|';

  tare_fields_empty (row);
  scanner->next_line++;
  for (p += has_border;; p++)
    {
      guint start = row->text->len;

      p = skip_padding (scanner, p);
      if ((has_border || scanner->delimiter == ' ') && (p == scanner->end || *p == '\n'))
        break;

      const char *closing =
          p < scanner->end && *p == '"' && !has_border ? find_closing_quote (scanner, p) : NULL;

      if (row->starts->len == 0)
        row->is_first_quoted = closing != NULL;
      p = closing != NULL ? read_quoted_cell (row, scanner, p, closing) : read_bare_cell (row, scanner, p);
      if (row->starts->len <= TARE_MAX_COLUMNS)
        finish_cell (row, scanner, start);
      else
        g_string_truncate (row->text, start);
      if (p == scanner->end || *p == '\n')
        break;
    }
  scanner->next = p + (p < scanner->end);
}
