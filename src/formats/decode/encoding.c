/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/encoding.h"

#include <glib/gi18n.h>
#include <string.h>
#include <sys/mman.h>

#include "formats/decode/limits.h"
#include "formats/decode/log-prefix.h"
#include "formats/decode/problem.h"

#define HEAD_SIZE 4096
#define READ_SIZE (4 * 1024 * 1024) /* small enough to notice a cancellation at once */
#define HUGE_PAGE_SIZE (2 * 1024 * 1024)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define ESCAPE '\x1b'

/* Bytes, with room for a NUL after them. Unlike a GString, it is no larger than it is asked to be. */
typedef struct
{
  char *data;
  gsize length;
  gsize capacity;
} Buffer;

static void
clear_buffer (Buffer *buffer)
{
  g_free (buffer->data);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Buffer, clear_buffer)

static void
reserve (Buffer *buffer, gsize capacity)
{
  buffer->capacity = MAX (buffer->capacity, MIN (capacity, TARE_MAX_FILE_SIZE + 1));
  buffer->data = g_realloc (buffer->data, buffer->capacity + 1);
}

/* Faulting in a large file's memory page by page costs half as much as parsing it. */
static void
ask_for_huge_pages (const Buffer *buffer)
{
#ifdef MADV_HUGEPAGE
  gsize skipped = HUGE_PAGE_SIZE - (guintptr) buffer->data % HUGE_PAGE_SIZE;

  if (buffer->capacity > skipped + HUGE_PAGE_SIZE)
    madvise (buffer->data + skipped, (buffer->capacity - skipped) / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE,
             MADV_HUGEPAGE);
#endif
}

static void
replace_data (Buffer *buffer, char *data, gsize length)
{
  g_free (buffer->data);
  *buffer = (Buffer){ .data = data, .length = length, .capacity = length };
}

static gboolean
refuse_size (const char *file, GError **error)
{
  g_autofree char *limit = g_format_size (TARE_MAX_FILE_SIZE);

  return tare_fail_at (error, TARE_ERROR_LIMIT, file, 0,
                       _ ("It holds more than the limit of %s. Split the results into several files."),
                       limit);
}

static gboolean
refuse_binary (const char *file, GError **error)
{
  return tare_fail_at (error, TARE_ERROR_UNRECOGNISED, file, 0,
                       _ ("This is a binary file, not benchmark results. Save a spreadsheet as CSV, and "
                          "unpack an archive first."));
}

/* Reads until the stream ends or @buffer holds @wanted bytes. */
static gboolean
fill (Buffer *buffer, GInputStream *stream, gsize wanted, GCancellable *cancellable, GError **error)
{
  gssize n_read = 1;

  while (n_read > 0 && buffer->length < wanted)
    {
      if (buffer->length == buffer->capacity)
        reserve (buffer, MAX (2 * buffer->capacity, HEAD_SIZE));

      gsize room = MIN (MIN (buffer->capacity, wanted) - buffer->length, READ_SIZE);

      n_read = g_input_stream_read (stream, buffer->data + buffer->length, room, cancellable, error);
      buffer->length += MAX (n_read, 0);
    }
  return n_read >= 0;
}

static gboolean
starts_with (const Buffer *buffer, const char *bytes, gsize n_bytes)
{
  return buffer->length >= n_bytes && memcmp (buffer->data, bytes, n_bytes) == 0;
}

/* Returns the name of the encoding if it is UTF-16 or UTF-32, else NULL. */
static const char *
detect_wide_encoding (const Buffer *buffer)
{
  gsize n_bytes = MIN (buffer->length, HEAD_SIZE);
  gsize n_zeros[2] = { 0, 0 };

  if (starts_with (buffer, "\xff\xfe\0\0", 4))
    return "UTF-32LE";
  if (starts_with (buffer, "\0\0\xfe\xff", 4))
    return "UTF-32BE";

  /* Results are mostly ASCII, which leaves every other byte zero. */
  for (gsize i = 0; i < n_bytes; i++)
    n_zeros[i % 2] += buffer->data[i] == '\0';
  if (starts_with (buffer, "\xff\xfe", 2) || (n_zeros[1] > n_bytes / 4 && n_zeros[0] <= n_bytes / 32))
    return "UTF-16LE";
  if (starts_with (buffer, "\xfe\xff", 2) || (n_zeros[0] > n_bytes / 4 && n_zeros[1] <= n_bytes / 32))
    return "UTF-16BE";
  return NULL;
}

/* Text may hold a stray control character; compressed or random bytes hold one in ten. */
static gboolean
looks_binary (const Buffer *buffer)
{
  gsize n_bytes = MIN (buffer->length, HEAD_SIZE);
  gsize n_controls = 0;

  for (gsize i = 0; i < n_bytes; i++)
    {
      guchar byte = buffer->data[i];

      n_controls += byte < '\a' || (byte > '\r' && byte < ' ' && byte != ESCAPE);
    }
  return n_controls > 4 && n_controls > n_bytes / 32;
}

/* Reads the rest of a stream whose head is in @buffer, unless the head shows that it is no text. */
static gboolean
read_rest (Buffer *buffer, GInputStream *stream, gsize size, const char *file, GCancellable *cancellable,
           GError **error)
{
  if (detect_wide_encoding (buffer) == NULL && looks_binary (buffer))
    return refuse_binary (file, error);
  if (size > TARE_MAX_FILE_SIZE)
    return refuse_size (file, error);
  reserve (buffer, size + 1);
  ask_for_huge_pages (buffer);
  if (!fill (buffer, stream, TARE_MAX_FILE_SIZE + 1, cancellable, error))
    return FALSE;
  return buffer->length <= TARE_MAX_FILE_SIZE || refuse_size (file, error);
}

static gboolean
is_gzip (const char *data, gsize length)
{
  return length >= 2 && memcmp (data, "\x1f\x8b", 2) == 0;
}

/* Inflates every member, since appending to a gzip file starts a new one. GConverterInputStream would stop
 * silently after the first. */
static gboolean
inflate_all (const Buffer *packed, Buffer *text, const char *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GZlibDecompressor) decompressor = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  GConverterResult result = G_CONVERTER_CONVERTED;
  gsize offset = 0;

  while (result != G_CONVERTER_FINISHED || is_gzip (packed->data + offset, packed->length - offset))
    {
      gsize n_read, n_written;

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (result == G_CONVERTER_FINISHED)
        g_converter_reset (G_CONVERTER (decompressor));
      if (text->length == text->capacity)
        reserve (text, MAX (2 * text->capacity, HEAD_SIZE));
      result =
          g_converter_convert (G_CONVERTER (decompressor), packed->data + offset, packed->length - offset,
                               text->data + text->length, MIN (text->capacity - text->length, READ_SIZE),
                               G_CONVERTER_INPUT_AT_END, &n_read, &n_written, NULL);
      if (result == G_CONVERTER_ERROR)
        return tare_fail_at (error, TARE_ERROR_DAMAGED, file, 0,
                             _ ("The gzip data is damaged or cut short. Copy or write the file again."));
      offset += n_read;
      text->length += n_written;
      if (text->length == HEAD_SIZE && detect_wide_encoding (text) == NULL && looks_binary (text))
        return refuse_binary (file, error);
      if (text->length > TARE_MAX_FILE_SIZE)
        return refuse_size (file, error);
    }
  return TRUE;
}

static gboolean
read_bytes (Buffer *buffer, GInputStream *stream, gsize size, const char *file, GCancellable *cancellable,
            GError **error)
{
  if (!fill (buffer, stream, HEAD_SIZE, cancellable, error))
    return FALSE;
  if (!is_gzip (buffer->data, buffer->length))
    return read_rest (buffer, stream, size, file, cancellable, error);

  g_auto (Buffer) packed = *buffer;

  *buffer = (Buffer){ 0 };
  return fill (&packed, stream, TARE_MAX_FILE_SIZE + 1, cancellable, error)
         && (packed.length <= TARE_MAX_FILE_SIZE || refuse_size (file, error))
         && inflate_all (&packed, buffer, file, cancellable, error);
}

static gboolean
convert_wide (Buffer *buffer, const char *file, GError **error)
{
  const char *encoding = detect_wide_encoding (buffer);
  gsize n_read, length;

  if (encoding == NULL)
    return TRUE;

  char *text = g_convert (buffer->data, (gssize) buffer->length, "UTF-8", encoding, &n_read, &length, NULL);

  if (text == NULL)
    return refuse_binary (file, error);

  gboolean is_whole = n_read == buffer->length;

  replace_data (buffer, text, length);
  return is_whole || looks_binary (buffer)
         || tare_fail_at (error, TARE_ERROR_DAMAGED, file, 0,
                          _ ("The file ends in the middle of a character. Copy or write it again."));
}

/* Returns where the terminal escape sequence at @text ends. None reaches past its line. */
static const char *
skip_escape (const char *text)
{
  const char *p = text + 1;

  if (*p == ']')
    {
      p += strcspn (p, "\a\x1b\r\n");
      return p + (*p == '\a');
    }

  char last_parameter = *p == '[' ? '?' : '/';

  for (p += *p == '['; *p >= ' ' && *p <= last_parameter;)
    p++;
  return p + (*p > last_parameter && *p <= '~');
}

static gboolean
needs_cleaning (const Buffer *buffer)
{
  return strcspn (buffer->data, "\r\x1b\xef\x1a") < buffer->length;
}

/* Only ever shortens the text, so it works in place. */
static void
clean (Buffer *buffer)
{
  const char *end = buffer->data + buffer->length;
  char *out = buffer->data;

  for (const char *p = buffer->data; p < end;)
    if (*p == ESCAPE)
      p = skip_escape (p);
    else if (*p == '\r')
      {
        p += 1 + (p[1] == '\n');
        *out++ = '\n';
      }
    /* Joining files leaves their marks at the start of lines. */
    else if ((out == buffer->data || out[-1] == '\n') && strncmp (p, BYTE_ORDER_MARK, 3) == 0)
      p += 3;
    /* Fixed-width exports pad with NUL, and DOS ends a file with Ctrl+Z. */
    else if (*p == '\0' || *p == '\x1a')
      {
        p++;
        *out++ = ' ';
      }
    else
      *out++ = *p++;
  *out = '\0';
  buffer->length = out - buffer->data;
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

static gunichar
from_windows_1252 (guchar byte)
{
  static const gunichar2 differences[] = {
    0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
    0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
    0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178,
  };

  return byte >= 0x80 && byte < 0xa0 ? differences[byte - 0x80] : byte;
}

/* Reads each byte that is not UTF-8 as Windows-1252. A log can mix both, so the rest is left alone. */
static void
repair_utf8 (Buffer *buffer)
{
  const char *end = buffer->data + buffer->length;
  const char *p = buffer->data + count_ascii_prefix (buffer->data, buffer->length);
  const char *invalid;

  if (g_utf8_validate_len (p, end - p, &invalid))
    return;

  GString *text = g_string_new (NULL);

  for (p = buffer->data; p < end && text->len <= TARE_MAX_FILE_SIZE; p = invalid + (invalid < end))
    {
      g_utf8_validate_len (p, end - p, &invalid);
      g_string_append_len (text, p, invalid - p);
      if (invalid < end)
        g_string_append_unichar (text, from_windows_1252 (*invalid));
    }

  gsize length = text->len;

  replace_data (buffer, g_string_free (text, FALSE), length);
}

char *
tare_read_text (GInputStream *stream, gsize size, const char *file, gsize *length, GCancellable *cancellable,
                GError **error)
{
  g_auto (Buffer) buffer = { 0 };

  if (!read_bytes (&buffer, stream, size, file, cancellable, error) || !convert_wide (&buffer, file, error))
    return NULL;
  if (looks_binary (&buffer))
    {
      refuse_binary (file, error);
      return NULL;
    }

  buffer.data[buffer.length] = '\0';
  if (needs_cleaning (&buffer))
    clean (&buffer);
  repair_utf8 (&buffer);
  if (buffer.length > TARE_MAX_FILE_SIZE)
    {
      refuse_size (file, error);
      return NULL;
    }
  *length = tare_log_strip_timestamps (buffer.data, buffer.length);
  return g_steal_pointer (&buffer.data);
}
