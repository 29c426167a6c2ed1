/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/encoding.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/decode/problem.h"

/* iconv takes the byte order from the mark. */
static const char *
find_marked_charset (const char *data, gsize length)
{
  if (length >= 4 && (memcmp (data, "\xff\xfe\0\0", 4) == 0 || memcmp (data, "\0\0\xfe\xff", 4) == 0))
    return "UTF-32";
  if (length >= 2 && (memcmp (data, "\xff\xfe", 2) == 0 || memcmp (data, "\xfe\xff", 2) == 0))
    return "UTF-16";
  return NULL;
}

/* Text may hold a stray control character; compressed or random bytes hold one in ten. */
gboolean
tare_encoding_check_text (const char *data, gsize length, const char *file, GError **error)
{
  gsize n_bytes = MIN (length, TARE_ENCODING_HEAD_SIZE);
  gsize n_controls = 0;

  for (gsize i = 0; i < n_bytes; i++)
    n_controls += (guchar) data[i] < '\a' || (data[i] > '\r' && data[i] < ' ' && data[i] != '\x1b');
  if (n_controls <= 4 || n_controls <= n_bytes / 32 || find_marked_charset (data, length) != NULL)
    return TRUE;
  return tare_fail_at (error, TARE_ERROR_UNRECOGNISED, file, 0,
                       _ ("This is a binary file, not in a benchmark result format that Tare knows. Save a "
                          "spreadsheet as CSV and text as UTF-8, and unpack an archive first."));
}

/* Several times faster than g_utf8_validate(), on what is nearly always ASCII. */
static gsize
count_ascii_prefix (const char *text, gsize length)
{
  gsize offset = 0;

  for (guint64 words[4]; offset + sizeof words <= length; offset += sizeof words)
    {
      memcpy (words, text + offset, sizeof words);
      if ((words[0] | words[1] | words[2] | words[3]) & G_GUINT64_CONSTANT (0x8080808080808080))
        break;
    }
  return offset;
}

/* GLib stops at a NUL, with which fixed-width exports are padded. */
static gboolean
is_utf8 (const char *data, gsize length)
{
  const char *p = data + count_ascii_prefix (data, length);

  while (!g_utf8_validate_len (p, data + length - p, &p))
    if (*p++ != '\0')
      return FALSE;
  return TRUE;
}

char *
tare_encoding_convert (char *data, gsize *length, const char *file, GError **error)
{
  g_autofree char *text = data;
  const char *charset = find_marked_charset (data, *length);
  gboolean is_marked = charset != NULL;

  if (!is_marked && !is_utf8 (data, *length))
    charset = "WINDOWS-1252";
  if (charset != NULL)
    {
      g_autofree char *bytes = text;

      text = g_convert (bytes, (gssize) *length, "UTF-8", charset, NULL, length, NULL);
    }
  if (text == NULL)
    tare_fail_at (error, is_marked ? TARE_ERROR_DAMAGED : TARE_ERROR_UNRECOGNISED, file, 0,
                  _ ("The text is neither UTF-8 nor valid %s. Copy the file again, or save it as UTF-8."),
                  charset);
  else if (tare_encoding_check_text (text, *length, file, error))
    return g_steal_pointer (&text);
  return NULL;
}

char *
tare_encoding_load_file (const char *path, GError **error)
{
  g_autofree char *text = NULL;
  gsize length;

  if (!g_file_get_contents (path, &text, &length, error)
      || (text = tare_encoding_convert (text, &length, path, error)) == NULL)
    return NULL;
  return g_strdup (g_str_has_prefix (text, "\ufeff") ? g_utf8_next_char (text) : text);
}
