/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/source.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/terminal.h"
#include "model/merge.h"
#include "model/recording.h"
#include "store/history.h"
#include "store/lookup.h"
#include "workspace/remote.h"

#define MAX_LISTED_BUILDS 12
#define ALL_BASELINES "@baselines"

/* Takes @reading. */
static TareSource *
source_new (const char *text, TareReading *reading)
{
  TareSource *source = g_atomic_rc_box_new0 (TareSource);

  source->text = g_strdup (text);
  source->reading = reading;
  source->skipped = g_new0 (char *, reading->skipped->len + 1);
  for (guint i = 0; i < reading->skipped->len; i++)
    source->skipped[i] = g_strdup (((TareSkippedFile *) g_ptr_array_index (reading->skipped, i))->reason);
  return source;
}

static TareSource *
wrap_set (const char *text, const TareResultSet *set)
{
  TareReading *reading = tare_reading_new ();

  g_ptr_array_add (reading->sets, tare_result_set_ref (set));
  return source_new (text, reading);
}

TareSource *
tare_source_new_for_set (const TareResultSet *set)
{
  return wrap_set (set->origin != NULL ? set->origin : "", set);
}

TareSource *
tare_source_new_for_builds (const char *text, const GPtrArray *sets)
{
  TareSource *source = wrap_set (text, sets->pdata[0]);

  for (guint i = 1; i < sets->len; i++)
    g_ptr_array_add (source->reading->sets, tare_result_set_ref (sets->pdata[i]));
  return source;
}

/* Takes @entry, which is NULL if finding it has set @error. */
static TareSource *
load_entry (const TareWorkspace *workspace, TareEntry *entry, GError **error)
{
  g_autoptr (TareEntry) owned = entry;
  g_autoptr (TareResultSet) set = entry != NULL ? tare_store_load (workspace->store, entry->id, error) : NULL;

  if (set == NULL)
    return NULL;

  TareSource *source = wrap_set (entry->reference, set);

  source->stored_id = entry->id;
  return source;
}

TareSource *
tare_source_load_stored (const TareWorkspace *workspace, gint64 id, GError **error)
{
  return load_entry (workspace, tare_store_get_entry (workspace->store, id, error), error);
}

static TareSource *
load_all_baselines (const TareWorkspace *workspace, GError **error)
{
  g_autoptr (TareBaseline) baseline = tare_store_look_up_baseline (workspace->store, NULL, error);

  if (baseline == NULL)
    return NULL;
  if (baseline->set == NULL)
    return load_entry (workspace, tare_store_find (workspace->store, "@baseline", error), error);

  /* There is no candidate for the origins to be seen from. */
  g_clear_pointer (&baseline->set->baseline_origin, tare_baseline_origin_unref);
  for (guint i = 0; i < baseline->set->series->len; i++)
    g_clear_pointer (&((TareSeries *) baseline->set->series->pdata[i])->baseline_origin,
                     tare_baseline_origin_unref);
  return wrap_set (ALL_BASELINES, baseline->set);
}

/* A set that is itself called "baselines" answers to that. */
static TareSource *
load_reference (const TareWorkspace *workspace, const char *text, GError **error)
{
  gboolean may_be_all = g_str_equal (text, ALL_BASELINES);
  TareEntry *entry = tare_store_find (workspace->store, text, may_be_all ? NULL : error);
  TareSource *source = entry == NULL && may_be_all ? load_all_baselines (workspace, error)
                                                   : load_entry (workspace, entry, error);

  if (source != NULL)
    source->is_newest_baseline = g_str_equal (text, "@baseline");
  return source;
}

/* A path that leads nowhere may be a stored set without its "@". */
static void
suggest_stored_set (const TareWorkspace *workspace, const char *text, GError **error)
{
  if (error == NULL || !g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return;

  g_autoptr (TareEntry) entry = tare_store_find (workspace->store, text, NULL);

  if (entry == NULL)
    return;
  g_clear_error (error);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
               _ ("There is no file or folder “%s”. For the stored set of that name, write “@%s”."), text,
               text);
}

/* A folder that one format reads as a whole has no text to digest, and its date is that of its files. */
static void
record_whole (TareReading *reading, const char *text)
{
  g_autofree char *path = tare_source_is_path (text) ? g_canonicalize_filename (text, NULL) : NULL;

  for (guint i = 0; i < reading->sets->len; i++)
    {
      TareResultSet *set = tare_reading_get_set (reading, i);
      TareSourceMark mark = { .modified_at = set->date != 0 ? (set->date + 1) * G_USEC_PER_SEC - 1 : 0 };

      if (set->recordings == NULL)
        tare_result_set_take_recording (set, tare_recording_new_for_source (set, path, &mark));
    }
}

static char *
join_builds (GStrv names)
{
  GString *text = g_string_new (NULL);
  guint n_names = g_strv_length (names);

  for (guint i = 0; i < MIN (n_names, MAX_LISTED_BUILDS); i++)
    {
      g_autofree char *name = tare_terminal_escape (names[i]);

      g_string_append (text, i > 0 ? ", " : "");
      g_string_append_printf (text, _ ("“%s”"), name);
    }
  return g_string_free (g_string_append (text, n_names > MAX_LISTED_BUILDS ? ", …" : ""), FALSE);
}

/* The order in which runs arrive says nothing about which build is the baseline, so there is no default. */
static void
ask_for_builds (const char *address, GCancellable *cancellable, GError **error)
{
  g_autoptr (TareRemoteBuilds) known = tare_remote_list_builds (address, cancellable, error);
  g_autofree char *builds = known != NULL ? join_builds (known->names) : NULL;

  if (known == NULL)
    return;
  if (known->names[0] == NULL)
    g_set_error (error, TARE_ERROR, TARE_ERROR_NOT_FOUND, _ ("%s: No runs have arrived yet."), address);
  else
    g_set_error (
        error, TARE_ERROR, TARE_ERROR_AMBIGUOUS,
        _ ("%s: Name the builds to read: both --baseline-build and --candidate-build to compare, or else "
           "--build. It has these, the last to arrive first: %s."),
        address, builds);
}

static TareReading *
read_address (const char *address, const TareReadContext *context, GError **error)
{
  const char *builds[G_N_ELEMENTS (context->builds) + 1] = { NULL };
  guint n_builds = 0;

  for (gsize i = 0; context != NULL && i < G_N_ELEMENTS (context->builds); i++)
    if (context->builds[i] != NULL)
      builds[n_builds++] = context->builds[i];
  if (n_builds > 0)
    return tare_remote_read (address, builds, context, error);
  ask_for_builds (address, context != NULL ? context->cancellable : NULL, error);
  return NULL;
}

TareSource *
tare_source_load (const TareWorkspace *workspace, const char *text, const TareReadContext *context,
                  GError **error)
{
  if (*text == '@')
    return load_reference (workspace, text, error);

  g_autoptr (TareReading) reading =
      (tare_remote_is_address (text) ? read_address : tare_read_path) (text, context, error);

  if (reading == NULL)
    {
      suggest_stored_set (workspace, text, error);
      return NULL;
    }

  if (context != NULL && context->records)
    record_whole (reading, text);
  return source_new (text, g_steal_pointer (&reading));
}

TareSource *
tare_source_load_copy (const char *path, GBytes *bytes, const struct stat *status,
                       const TareReadContext *context)
{
  TareReading *reading = tare_read_copy (path, bytes, status, context, NULL);

  return reading != NULL ? source_new (path, reading) : NULL;
}

TareSource *
tare_source_ref (const TareSource *source)
{
  return g_atomic_rc_box_acquire ((TareSource *) source);
}

static void
clear_source (gpointer data)
{
  TareSource *source = data;

  g_free (source->text);
  tare_reading_free (source->reading);
  g_strfreev (source->skipped);
}

void
tare_source_unref (TareSource *source)
{
  g_atomic_rc_box_release_full (source, clear_source);
}

gboolean
tare_source_is_path (const char *text)
{
  return *text != '@' && !g_str_equal (text, "-") && !tare_remote_is_address (text);
}

gboolean
tare_source_is_folder_of_runs (const char *text)
{
  return tare_source_is_path (text) && g_file_test (text, G_FILE_TEST_IS_DIR)
         && !tare_folder_is_one_result (text);
}

GPtrArray *
tare_source_list_choices (const TareSource *source)
{
  if (source->reading->sets->len > 1)
    return g_ptr_array_ref (source->reading->sets);

  GPtrArray *commands = tare_split_into_builds (tare_reading_get_set (source->reading, 0));

  return commands != NULL ? commands : tare_result_set_array_new ();
}

/* In a folder, the files that name no build make a set beside those that do. */
static GStrv
list_names (const GPtrArray *sets)
{
  GStrv names = g_new0 (char *, sets->len + 1);

  for (guint i = 0; i < sets->len; i++)
    names[i] = g_strdup (tare_result_set_get_name (sets->pdata[i]));
  return names;
}

GStrv
tare_source_list_builds (const TareSource *source)
{
  g_autoptr (GPtrArray) choices = tare_source_list_choices (source);

  return list_names (choices);
}

static TareResultSet *
find_build (const GPtrArray *sets, const char *build)
{
  guint64 position;

  for (guint i = 0; i < sets->len; i++)
    if (g_strcmp0 (tare_result_set_get_name (sets->pdata[i]), build) == 0)
      return tare_result_set_ref (g_ptr_array_index (sets, i));
  if (sets->len > 1 && g_ascii_string_to_unsigned (build, 10, 1, sets->len, &position, NULL))
    return tare_result_set_ref (g_ptr_array_index (sets, position - 1));
  return NULL;
}

static gboolean
is_only_build (const TareResultSet *set, const char *build)
{
  return g_strcmp0 (set->build, build) == 0
         || g_strcmp0 (tare_result_set_get_incidental_name (set), build) == 0;
}

TareResultSet *
tare_source_pick (const TareSource *source, const char *build, const char *option, GError **error)
{
  const TareResultSet *first = tare_reading_get_set (source->reading, 0);

  if (source->reading->sets->len == 1 && (build == NULL || is_only_build (first, build)))
    return tare_result_set_ref (first);

  g_autoptr (GPtrArray) choices = tare_source_list_choices (source);
  TareResultSet *set = build != NULL ? find_build (choices, build) : NULL;

  if (set != NULL)
    return set;

  g_autofree char *name = g_filename_display_name (source->text);
  g_auto (GStrv) names = list_names (choices->len > 0 ? choices : source->reading->sets);
  g_autofree char *builds = join_builds (names);

  if (build == NULL)
    g_set_error (error, TARE_ERROR, TARE_ERROR_AMBIGUOUS,
                 /* Translators: a file, a list of names, and an option such as --build. */
                 _ ("%s holds several builds: %s. Choose one with %s."), name, builds, option);
  else if (choices->len > 0 || first->build != NULL)
    g_set_error (error, TARE_ERROR, TARE_ERROR_NOT_FOUND,
                 _ ("%s has no build “%s”. Choose one of these: %s."), name, build, builds);
  else
    g_set_error (error, TARE_ERROR, TARE_ERROR_NOT_FOUND,
                 _ ("%s has no build “%s”: it names no builds. Leave out %s."), name, build, option);
  return NULL;
}

TareResultSet *
tare_sources_merge (const GPtrArray *sources, const char *build, const char *option, GError **error)
{
  if (sources->len == 1)
    return tare_source_pick (g_ptr_array_index (sources, 0), build, option, error);

  g_autoptr (TareMerge) merge = tare_merge_new ();

  for (guint i = 0; i < sources->len; i++)
    {
      const TareSource *source = g_ptr_array_index (sources, i);
      g_autoptr (TareResultSet) set = tare_source_pick (source, build, option, error);

      if (set == NULL)
        return NULL;
      if (!tare_merge_add (merge, set, error))
        {
          g_autofree char *name = g_filename_display_name (source->text);

          g_prefix_error (error, "%s: ", name);
          return NULL;
        }
    }
  return tare_merge_finish (merge);
}
