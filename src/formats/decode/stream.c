/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/stat.h>

#include "base/huge-pages.h"
#include "formats/decode/encoding.h"
#include "formats/decode/problem.h"
#include "formats/decode/profile-format.h"

#define HEAD_SIZE TARE_ENCODING_HEAD_SIZE
#define READ_SIZE (4 * 1024 * 1024) /* small enough to notice a cancellation at once */

/* Bytes, with room for a NUL after them. Unlike a GString, it is no larger than it is asked to be. */
typedef struct
{
  char *data;
  gsize length;
  gsize capacity;
  gsize limit; /* it holds at most one byte more */
  gboolean takes_pprof;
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
  buffer->capacity = MAX (buffer->capacity, MIN (capacity, buffer->limit + 1));
  buffer->data = g_realloc (buffer->data, buffer->capacity + 1);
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

gboolean
tare_stream_check_size (gsize length, gsize limit, const char *file, GError **error)
{
  if (length <= limit)
    return TRUE;

  g_autofree char *most = g_format_size (limit);

  return tare_fail_at (error, TARE_ERROR_LIMIT, file, 0,
                       _ ("It holds more than the limit of %s. Split the results into several files."), most);
}

static gboolean
fill_to_end (Buffer *buffer, GInputStream *stream, gsize size, const char *file, GCancellable *cancellable,
             GError **error)
{
  if (!tare_stream_check_size (size, buffer->limit, file, error))
    return FALSE;
  reserve (buffer, size + 1);
  tare_ask_for_huge_pages (buffer->data, buffer->capacity);
  return fill (buffer, stream, buffer->limit + 1, cancellable, error)
         && tare_stream_check_size (buffer->length, buffer->limit, file, error);
}

gboolean
tare_stream_is_gzip (const char *data, gsize length)
{
  return length >= 2 && memcmp (data, "\x1f\x8b", 2) == 0;
}

static gboolean
check_head (const Buffer *buffer, const char *file, GError **error)
{
  if (tare_profile_is_pprof (buffer->data, buffer->length))
    return buffer->takes_pprof || tare_profile_refuse_as_results (file, error);
  return tare_encoding_check_text (buffer->data, buffer->length, file, error);
}

/* Inflates every member, since appending to a gzip file starts a new one. GConverterInputStream would stop
 * silently after the first. */
static gboolean
inflate_all (const Buffer *packed, Buffer *text, const char *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GZlibDecompressor) decompressor = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  GConverterResult result = G_CONVERTER_CONVERTED;
  gsize offset = 0;

  while (result != G_CONVERTER_FINISHED
         || tare_stream_is_gzip (packed->data + offset, packed->length - offset))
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
      if ((text->length == HEAD_SIZE && !check_head (text, file, error))
          || !tare_stream_check_size (text->length, text->limit, file, error))
        return FALSE;
    }
  return text->length > HEAD_SIZE || check_head (text, file, error);
}

static char *
read_whole (GInputStream *stream, gsize size, Buffer empty, const char *file, gsize *length,
            GCancellable *cancellable, GError **error)
{
  g_auto (Buffer) raw = empty;
  g_auto (Buffer) inflated = empty;

  if (!fill (&raw, stream, HEAD_SIZE, cancellable, error))
    return NULL;

  gboolean is_packed = tare_stream_is_gzip (raw.data, raw.length);
  Buffer *result = is_packed ? &inflated : &raw;

  if ((!is_packed && !check_head (&raw, file, error))
      || !fill_to_end (&raw, stream, size, file, cancellable, error)
      || (is_packed && !inflate_all (&raw, &inflated, file, cancellable, error)))
    return NULL;
  result->data[result->length] = '\0';
  *length = result->length;
  return g_steal_pointer (&result->data);
}

char *
tare_stream_read (GInputStream *stream, gsize size, gsize limit, const char *file, gsize *length,
                  GCancellable *cancellable, GError **error)
{
  return read_whole (stream, size, (Buffer){ .limit = limit }, file, length, cancellable, error);
}

char *
tare_stream_read_profile (GInputStream *stream, gsize size, gsize limit, const char *file, gsize *length,
                          GCancellable *cancellable, GError **error)
{
  return read_whole (stream, size, (Buffer){ .limit = limit, .takes_pprof = TRUE }, file, length, cancellable,
                     error);
}

GInputStream *
tare_stream_open (const char *path, gsize *size, GError **error)
{
  int fd = open (path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
  int cause = errno;
  struct stat status;

  if (fd < 0)
    {
      g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (cause), g_strerror (cause));
      return NULL;
    }
  *size = fstat (fd, &status) == 0 && S_ISREG (status.st_mode) ? (gsize) MIN (status.st_size, G_MAXSSIZE) : 0;
  return g_unix_input_stream_new (fd, TRUE);
}
