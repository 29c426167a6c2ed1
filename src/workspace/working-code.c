/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/working-code.h"

#include <glib/gstdio.h>
#include <string.h>

#include "formats/read.h"
#include "model/recording.h"
#include "store/history.h"
#include "workspace/project.h"

/* The most that is read to learn which uncommitted files are results. Any beyond it count as code. */
#define MOST_BYTES_TO_SNIFF 32000000

static TareNotCode *
list_not_code (const TareWorkspace *workspace, const TareCheckout *checkout, const GPtrArray *globs,
               const GPtrArray *recordings)
{
  TareNotCode *not_code = tare_not_code_new (workspace->root);
  g_autofree char *journal = g_strconcat (tare_store_get_path (workspace->store), "-journal", NULL);
  g_auto (GStrv) stored = tare_store_list_paths (workspace->store, checkout->root, NULL);

  tare_not_code_add_glob (not_code, TARE_CONFIG_NAME);
  tare_not_code_add_path (not_code, tare_store_get_path (workspace->store));
  tare_not_code_add_path (not_code, journal);
  for (guint i = 0; globs != NULL && i < globs->len; i++)
    tare_not_code_add_glob (not_code, g_ptr_array_index (globs, i));
  for (guint i = 0; stored != NULL && stored[i] != NULL; i++)
    tare_not_code_add_path (not_code, stored[i]);
  for (guint i = 0; i < recordings->len; i++)
    if (((TareRecording *) g_ptr_array_index (recordings, i))->path != NULL)
      tare_not_code_add_path (not_code, ((TareRecording *) g_ptr_array_index (recordings, i))->path);
  return not_code;
}

static const char *
get_extension (const char *path)
{
  return strrchr (strrchr (path, '/'), '.');
}

/* A harness leaves other runs beside the one at hand, under names that end alike. */
static gboolean
is_named_like (const char *path, const TareRecording *recording)
{
  /* What is piped in has no name, but tee may have left a copy. */
  static const char *const copies[] = { ".txt", ".log", ".out", ".json", ".csv", NULL };
  const char *extension = get_extension (path);

  if (recording->path != NULL)
    return g_strcmp0 (extension, get_extension (recording->path)) == 0;
  return recording->source != 0 && extension != NULL && g_strv_contains (copies, extension);
}

static gboolean
is_like (const char *path, const TareRecording *recording, gint64 *budget)
{
  GStatBuf status;

  if (!is_named_like (path, recording) || g_lstat (path, &status) != 0 || !S_ISREG (status.st_mode)
      || status.st_size > *budget)
    return FALSE;

  g_autoptr (TareReading) reading = tare_read_path (path, NULL, NULL);

  *budget -= status.st_size;
  return reading != NULL
         && g_strcmp0 (tare_reading_get_set (reading, 0)->format, recording->results->format) == 0;
}

/* Returns the absolute paths of the uncommitted files. */
static GPtrArray *
list_edited (const TareCheckout *checkout, const TareWorkingCode *working)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_auto (GStrv) edited = working->code != NULL && *working->code->edits != '\0'
                              ? tare_code_list_differences (checkout, working->not_code, checkout->commit,
                                                            NULL, checkout->commit, working->code->edits)
                              : NULL;

  for (guint i = 0; edited != NULL && edited[i] != NULL; i++)
    g_ptr_array_add (paths, g_build_filename (checkout->root, edited[i], NULL));
  return paths;
}

static void
leave_out_other_results (TareWorkingCode *working, const TareCheckout *checkout, const GPtrArray *edited,
                         const TareRecording *recording)
{
  gint64 budget = MOST_BYTES_TO_SNIFF;
  gboolean has_found = FALSE;

  for (guint i = 0; recording->results != NULL && i < edited->len; i++)
    if (is_like (g_ptr_array_index (edited, i), recording, &budget))
      {
        tare_not_code_add_path (working->not_code, g_ptr_array_index (edited, i));
        has_found = TRUE;
      }
  if (!has_found)
    return;
  tare_code_free (working->code);
  working->code = tare_code_read (checkout, working->not_code);
}

static gboolean
has_older (const GPtrArray *recordings, gint64 time)
{
  for (guint i = 0; i < recordings->len; i++)
    if (tare_recording_is_older (g_ptr_array_index (recordings, i), time))
      return TRUE;
  return FALSE;
}

TareWorkingCode *
tare_working_code_read (const TareWorkspace *workspace, const TareCheckout *checkout, const GPtrArray *globs,
                        const GPtrArray *recordings)
{
  TareWorkingCode *working = g_new0 (TareWorkingCode, 1);

  working->not_code = list_not_code (workspace, checkout, globs, recordings);
  working->code = tare_code_read (checkout, working->not_code);

  g_autoptr (GPtrArray) edited = list_edited (checkout, working);

  if (recordings->len > 0)
    leave_out_other_results (working, checkout, edited, g_ptr_array_index (recordings, 0));
  if (working->code == NULL || !has_older (recordings, working->code->changed_at))
    return working;

  g_autoptr (TareNotCode) not_committed = list_not_code (workspace, checkout, globs, recordings);

  for (guint i = 0; i < edited->len; i++)
    tare_not_code_add_path (not_committed, g_ptr_array_index (edited, i));

  g_autoptr (TareCode) committed = edited->len > 0 ? tare_code_read (checkout, not_committed) : NULL;

  working->committed_at = (committed != NULL ? committed : working->code)->changed_at;
  return working;
}

void
tare_working_code_free (TareWorkingCode *working)
{
  g_clear_pointer (&working->code, tare_code_free);
  tare_not_code_free (working->not_code);
  g_free (working);
}
