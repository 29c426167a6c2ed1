/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/side-name.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "model/commit.h"
#include "model/recording.h"
#include "wording/numbers.h"
#include "wording/set.h"

static char *
describe_time (gint64 seconds)
{
  g_autofree char *day = tare_format_local_time (seconds, "%F");
  g_autofree char *today = tare_format_local_time (g_get_real_time () / G_USEC_PER_SEC, "%F");

  /* Translators: a time, as g_date_time_format() writes it. */
  return tare_format_local_time (seconds, g_strcmp0 (day, today) == 0 ? _ ("today %H:%M") : NULL);
}

static char *
describe_code (const char *branch, const char *commit, gboolean has_edits)
{
  g_autofree char *short_commit = tare_format_commit (commit);
  g_autofree char *code = tare_join (" ", branch, short_commit);

  /* Translators: %s is a branch and a commit. */
  return code != NULL && has_edits ? g_strdup_printf (_ ("%s, with edits"), code) : g_steal_pointer (&code);
}

static const TareRecording *
get_last_recording (const TareResultSet *set)
{
  guint n_recordings = tare_result_set_count_recordings (set);

  return n_recordings > 0 ? tare_result_set_get_recording (set, n_recordings - 1) : NULL;
}

static char *
describe_code_of (const TareResultSet *set)
{
  const TareRecording *last = get_last_recording (set);

  if (last != NULL && (last->branch != NULL || last->commit != NULL))
    return describe_code (last->branch, last->commit, last->tree == TARE_TREE_DIRTY);
  return describe_code (tare_environment_get (set->environment, TARE_FACT_BRANCH),
                        tare_environment_get (set->environment, TARE_FACT_COMMIT),
                        g_strcmp0 (tare_environment_get (set->environment, TARE_FACT_UNCOMMITTED), "yes")
                            == 0);
}

static const TareEntry *
find_entry (const TareOutcome *outcome, TareSide side)
{
  for (guint i = 0; i < outcome->entries->len; i++)
    if (((TareEntry *) outcome->entries->pdata[i])->id == outcome->stored_ids[side])
      return outcome->entries->pdata[i];
  return NULL;
}

static char *
describe_time_of (const TareOutcome *outcome, TareSide side)
{
  const TareRecording *last = get_last_recording (outcome->sets[side]);
  const TareEntry *entry = find_entry (outcome, side);
  gint64 date = last != NULL && last->date != 0 ? last->date : outcome->sets[side]->date;

  return describe_time (date == 0 && entry != NULL ? entry->stored_at : date);
}

static gboolean
is_label_shared (const TareOutcome *outcome, TareSide side)
{
  const TareResultSet *other =
      outcome->sets[side == TARE_SIDE_BASELINE ? TARE_SIDE_CANDIDATE : TARE_SIDE_BASELINE];
  const char *path = outcome->request->watched_path;
  g_autofree char *awaited =
      side == TARE_SIDE_BASELINE && path != NULL ? g_filename_display_basename (path) : NULL;

  return g_strcmp0 (outcome->sets[side]->label, other != NULL ? other->label : awaited) == 0;
}

char *
tare_side_name (const TareOutcome *outcome, TareSide side)
{
  const TareResultSet *set = outcome->sets[side];
  const TareEntry *entry = find_entry (outcome, side);
  gboolean is_shared = is_label_shared (outcome, side);
  gboolean are_two_files = tare_request_get_path (outcome->request, TARE_SIDE_BASELINE) != NULL;

  if ((entry != NULL && entry->name != NULL) || (!is_shared && (set->build != NULL || are_two_files)))
    return g_strdup (set->label);

  char *name = describe_code_of (set);

  /* Two files of one name are told apart by their folders. */
  if (name == NULL && is_shared && are_two_files && entry == NULL && set->origin != NULL)
    {
      g_autofree char *folder = g_path_get_dirname (set->origin);
      g_autofree char *folder_name = g_path_get_basename (folder);

      name = g_build_filename (folder_name, set->label, NULL);
    }
  if (name == NULL && is_shared)
    name = describe_time_of (outcome, side);
  return name != NULL ? name : g_strdup (set->label);
}

/* Returns how many there are then. */
static guint
add_tests (GHashTable *names, const TareResultSet *set)
{
  for (guint i = 0; set != NULL && i < set->series->len; i++)
    g_hash_table_add (names, tare_result_set_get_series (set, i)->name);
  return g_hash_table_size (names);
}

static char *
describe_tests (const TareOutcome *outcome, TareSide side)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_own = add_tests (names, outcome->sets[side]);
  guint n_all = tare_result_set_get_incidental_name (outcome->sets[side]) == NULL
                    ? add_tests (names, outcome->sets[TARE_SIDE_BASELINE])
                    : n_own;

  if (n_own < n_all)
    return g_strdup_printf (ngettext ("%u of %u test", "%u of %u tests", n_all), n_own, n_all);
  return g_strdup_printf (ngettext ("%u test", "%u tests", n_own), n_own);
}

static const char *
get_hint (const TareOutcome *outcome, TareSide side)
{
  const TareRuns *runs = &outcome->runs;

  if (tare_request_get_origin (outcome->request, side) != TARE_SIDE_CANDIDATE)
    return NULL;
  if (outcome->inputs.is_being_written)
    return runs->n_collected > 0 ? _ ("the next run is being written") : _ ("still being written");
  if (runs->n_collected > 0 && (runs->is_code_known || outcome->request->collects_runs))
    return _ ("run again to add a run");
  return NULL;
}

/* Returns @text unless the name says it. */
static const char *
unless_named (const char *text, const char *name)
{
  return g_strcmp0 (text, name) != 0 ? text : NULL;
}

char *
tare_side_describe (const TareOutcome *outcome, TareSide side)
{
  const TareResultSet *set = outcome->sets[side];
  g_autofree char *name = tare_side_name (outcome, side);
  g_autofree char *runs = tare_format_runs (tare_result_set_count_runs (set));
  g_autofree char *code = describe_code_of (set);
  g_autofree char *time = describe_time_of (outcome, side);
  g_autofree char *tests = describe_tests (outcome, side);

  return tare_join (TARE_PART_SEPARATOR, tare_result_set_is_synthetic (set) ? _ ("Synthetic data") : NULL,
                    runs, unless_named (code, name), unless_named (time, name), tests,
                    get_hint (outcome, side));
}

static char *
describe_time_of_entry (const TareEntry *entry)
{
  return describe_time (entry->date != 0 ? entry->date : entry->stored_at);
}

char *
tare_entry_name (const TareEntry *entry)
{
  g_autofree char *file = entry->origin != NULL ? g_path_get_basename (entry->origin) : NULL;

  if (entry->name != NULL || g_strcmp0 (entry->label, file) != 0)
    return g_strdup (entry->label);

  g_autofree char *code = describe_code (entry->branch, entry->commit, entry->has_edits);
  g_autofree char *time = describe_time_of_entry (entry);

  return tare_join (TARE_PART_SEPARATOR, code, time);
}

char *
tare_entry_describe (const TareEntry *entry)
{
  g_autofree char *name = tare_entry_name (entry);
  gboolean is_labelled = g_str_equal (name, entry->label);
  g_autofree char *runs = tare_format_runs (entry->n_runs);
  g_autofree char *results =
      g_strdup_printf (ngettext ("%u result", "%u results", entry->n_series), entry->n_series);
  g_autofree char *code = is_labelled ? describe_code (entry->branch, entry->commit, entry->has_edits) : NULL;
  g_autofree char *time = is_labelled ? describe_time_of_entry (entry) : NULL;

  return tare_join (TARE_PART_SEPARATOR, runs, code, time, results, is_labelled ? NULL : entry->label);
}
