/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/text-file.h"

#include "formats/decode/encoding.h"
#include "formats/decode/limits.h"
#include "formats/decode/log-cleaning.h"
#include "formats/decode/log-prefix.h"
#include "formats/decode/stream.h"

char *
tare_text_from_bytes (char *bytes, gsize *length, const char *file, GError **error)
{
  g_autofree char *text = bytes != NULL ? tare_encoding_convert (bytes, length, file, error) : NULL;

  if (text == NULL || !tare_stream_check_size (*length, TARE_MAX_FILE_SIZE, file, error))
    return NULL;
  *length = tare_log_strip_timestamps (text, tare_log_clean (text, *length));
  return g_steal_pointer (&text);
}

char *
tare_read_text (GInputStream *stream, gsize size, const char *file, gsize *length, GCancellable *cancellable,
                GError **error)
{
  char *bytes = tare_stream_read (stream, size, TARE_MAX_FILE_SIZE, file, length, cancellable, error);

  return tare_text_from_bytes (bytes, length, file, error);
}
