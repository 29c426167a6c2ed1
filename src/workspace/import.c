/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/import.h"

#include "base/error.h"

static gboolean
is_delivery (const TareSource *source)
{
  for (guint i = 0; i < source->reading->sets->len; i++)
    if (tare_reading_get_set (source->reading, i)->build == NULL)
      return FALSE;
  return source->stored_id == 0;
}

static gboolean
load_each_file (const TareWorkspace *workspace, const char *folder, const TareReadContext *context,
                GPtrArray *sources, GPtrArray *skipped, GError **error)
{
  g_autoptr (GPtrArray) paths = tare_folder_list_files (folder, NULL, error);

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    {
      g_autoptr (GError) problem = NULL;
      TareSource *source = tare_source_load (workspace, g_ptr_array_index (paths, i), context, &problem);

      if (source != NULL)
        g_ptr_array_add (sources, source);
      else if (tare_read_error_is_skippable (problem))
        g_ptr_array_add (skipped, g_strdup (problem->message));
      else
        {
          g_propagate_error (error, g_steal_pointer (&problem));
          return FALSE;
        }
    }
  return paths != NULL;
}

gboolean
tare_import_load (const TareWorkspace *workspace, const char *text, const TareReadContext *context,
                  gboolean is_each, GPtrArray *sources, GPtrArray *skipped, GError **error)
{
  gboolean has_files = tare_source_is_folder_of_runs (text);
  guint n_earlier = sources->len;

  if (is_each && has_files && !load_each_file (workspace, text, context, sources, skipped, error))
    return FALSE;
  /* Where no file holds results, reading the folder as a whole says so. */
  if (sources->len > n_earlier)
    return TRUE;

  g_autoptr (GError) problem = NULL;
  g_autoptr (TareSource) source = tare_source_load (workspace, text, context, &problem);
  gboolean may_hold_batches = source != NULL ? source->reading->sets->len > 1 || is_delivery (source)
                                             : g_error_matches (problem, TARE_ERROR, TARE_ERROR_CONFLICT);

  if (may_hold_batches && has_files)
    return load_each_file (workspace, text, context, sources, skipped, error);
  if (source == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&problem));
      return FALSE;
    }

  for (char **sentence = source->skipped; *sentence != NULL; sentence++)
    g_ptr_array_add (skipped, g_strdup (*sentence));
  g_ptr_array_add (sources, g_steal_pointer (&source));
  return TRUE;
}

static gboolean
deliver (const TareWorkspace *workspace, const TareSource *source, const TareImportRequest *request,
         GArray *outcomes, GError **error)
{
  const TareReading *reading = source->reading;
  g_autoptr (GPtrArray) stamped = tare_result_set_array_new ();
  TareDelivery delivery = { stamped, reading->batch_id, reading->batch_digest, request->name };
  gboolean picks = request->build != NULL || request->name != NULL;

  for (guint i = 0; i < (picks ? 1 : reading->sets->len); i++)
    {
      g_autoptr (TareResultSet) set =
          picks ? tare_source_pick (source, request->build, request->build_option, error)
                : tare_result_set_ref (tare_reading_get_set (reading, i));

      if (set == NULL)
        return FALSE;
      g_ptr_array_add (stamped, tare_stamper_stamp (request->stamper, set));
    }
  if (tare_store_deliver (workspace->store, &delivery, outcomes, error))
    return TRUE;

  g_autofree char *name = g_filename_display_name (source->text);

  g_prefix_error (error, "%s: ", name);
  return FALSE;
}

static gboolean
store_together (const TareWorkspace *workspace, const GPtrArray *sources, const TareImportRequest *request,
                GArray *outcomes, GError **error)
{
  g_autoptr (TareResultSet) merged =
      tare_sources_merge (sources, request->build, request->build_option, error);

  if (merged == NULL)
    return FALSE;

  g_autoptr (TareResultSet) set = tare_stamper_stamp (request->stamper, merged);
  TareImportOutcome outcome;

  if (!tare_store_import (workspace->store, set, request->name, request->may_append, &outcome, error))
    return FALSE;
  g_array_append_val (outcomes, outcome);
  return TRUE;
}

gboolean
tare_import_store (const TareWorkspace *workspace, const GPtrArray *sources, const TareImportRequest *request,
                   GArray *outcomes, GError **error)
{
  g_autoptr (GPtrArray) others = g_ptr_array_new ();

  tare_stamper_expect_sources (request->stamper, sources);
  for (guint i = 0; i < sources->len; i++)
    {
      TareSource *source = g_ptr_array_index (sources, i);

      if (!is_delivery (source))
        g_ptr_array_add (others, source);
      else if (!deliver (workspace, source, request, outcomes, error))
        return FALSE;
      if (!request->stores_each || others->len == 0)
        continue;
      if (!store_together (workspace, others, request, outcomes, error))
        return FALSE;
      g_ptr_array_set_size (others, 0);
    }
  return others->len == 0 || store_together (workspace, others, request, outcomes, error);
}
