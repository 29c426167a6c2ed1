/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/recorder.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"

static gboolean
is_standard_input (const char *path)
{
  return g_str_equal (path, "-");
}

TareSourceMark
tare_mark_copy (const struct stat *status, const char *text, gsize length)
{
  const guint64 fields[] = { status->st_dev, status->st_ino, status->st_mtim.tv_sec,
                             status->st_mtim.tv_nsec };

  return (TareSourceMark){ text != NULL ? tare_hash_bytes (1, text, length) : 0,
                           tare_hash_bytes (1, fields, sizeof fields),
                           status->st_mtim.tv_sec * G_USEC_PER_SEC + status->st_mtim.tv_nsec / 1000 };
}

TareSourceMark
tare_mark_source (const char *path, const char *text, gsize length, const TareReadContext *context)
{
  if (text == NULL || !context->records)
    return (TareSourceMark){ 0 };

  struct stat status;

  if ((is_standard_input (path) ? fstat (STDIN_FILENO, &status) : stat (path, &status)) == 0
      && S_ISREG (status.st_mode))
    return tare_mark_copy (&status, text, length);
  return (TareSourceMark){ tare_hash_bytes (1, text, length),
                           tare_hash_word (g_random_int (), g_get_real_time ()) };
}

TareReading *
tare_reading_record (TareReading *reading, const char *path, const TareSourceMark *mark)
{
  if (reading == NULL || mark->text == 0)
    return reading;

  g_autofree char *whole_path = is_standard_input (path) ? NULL : g_canonicalize_filename (path, NULL);

  for (guint i = 0; i < reading->sets->len; i++)
    {
      TareResultSet *set = tare_reading_get_set (reading, i);

      /* An export restates other sources. Its values can show which, and its text and time cannot. */
      gboolean is_restated = g_str_equal (reading->format, "tare") && tare_result_set_varies (set);

      tare_result_set_take_recording (
          set,
          tare_recording_new_for_source (
              set, whole_path, is_restated ? &(TareSourceMark){ .modified_at = mark->modified_at } : mark));
    }
  return reading;
}
