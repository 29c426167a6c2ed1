/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/sides.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/parallel.h"
#include "model/recording.h"
#include "store/history.h"
#include "store/repeats.h"
#include "workspace/keep.h"
#include "workspace/remote.h"
#include "workspace/renames.h"

#define BASELINE TARE_SIDE_BASELINE
#define CANDIDATE TARE_SIDE_CANDIDATE

static const char *const build_options[TARE_N_SIDES] = { "--baseline-build", "--candidate-build" };

typedef struct
{
  const TareWorkspace *workspace;
  const char *builds[TARE_N_SIDES];
  TareSidesMode mode;
  TareSides *sides;
} Choice;

static gboolean
is_build (const TareResultSet *set, const TareResultSet *other)
{
  return other != NULL && g_strcmp0 (set->build, other->build) == 0;
}

static gboolean
is_called (const TareResultSet *set, const char *name)
{
  return set->build != NULL && g_ascii_strcasecmp (set->build, name) == 0;
}

/* The baseline is the build of that name, else the first; the candidate is the last that is not it. */
static TareResultSet *
pick_default (const GPtrArray *choices, TareSide side, const TareResultSet *taken)
{
  const TareResultSet *found = NULL;

  for (guint i = 0; i < choices->len; i++)
    {
      const TareResultSet *set = g_ptr_array_index (choices, i);
      gboolean is_baseline = is_called (set, "baseline");

      if (!is_build (set, taken) && (found == NULL || (side == BASELINE ? is_baseline : !is_baseline)))
        found = set;
    }
  return found != NULL ? tare_result_set_ref (found) : NULL;
}

static gboolean
pick_side (Choice *choice, TareSide side, const TareSource *source, gboolean may_default, GError **error)
{
  TareSides *sides = choice->sides;

  if (may_default && choice->builds[side] == NULL && source->reading->sets->len > 1)
    sides->sets[side] = pick_default (source->reading->sets, side, NULL);
  else
    sides->sets[side] = tare_source_pick (source, choice->builds[side], build_options[side], error);
  if (sides->sets[side] == tare_reading_get_set (source->reading, 0))
    sides->stored_ids[side] = source->stored_id;
  return sides->sets[side] != NULL;
}

static gboolean
fail_with_source (const TareSource *source, int code, const char *sentence, GError **error)
{
  g_autofree char *name = g_filename_display_name (source->text);

  g_set_error (error, TARE_ERROR, code, "%s: %s", name, sentence);
  return FALSE;
}

static gboolean
choose_within (Choice *choice, const TareSource *source, const GPtrArray *choices, GError **error)
{
  TareResultSet **sets = choice->sides->sets;

  choice->sides->is_within_source = TRUE;
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (choice->builds[side] != NULL && !pick_side (choice, side, source, FALSE, error))
      return FALSE;

  if (sets[CANDIDATE] == NULL && choices->len > 2 && choice->mode != TARE_SIDES_LENIENT)
    return fail_with_source (
        source, TARE_ERROR_AMBIGUOUS,
        _ ("It holds more than two builds. Choose the candidate with --candidate-build."), error);
  if (sets[BASELINE] == NULL)
    sets[BASELINE] = pick_default (choices, BASELINE, sets[CANDIDATE]);
  if (sets[CANDIDATE] == NULL)
    sets[CANDIDATE] = pick_default (choices, CANDIDATE, sets[BASELINE]);

  if (sets[CANDIDATE] == NULL || is_build (sets[CANDIDATE], sets[BASELINE]))
    return fail_with_source (
        source, TARE_ERROR_USAGE,
        _ ("Both sides would be the same build. Choose two builds, or give two sources."), error);
  return TRUE;
}

static gboolean
choose_candidate (Choice *choice, const TareSource *source, GError **error)
{
  TareSides *sides = choice->sides;

  if (!pick_side (choice, CANDIDATE, source,
                  choice->mode == TARE_SIDES_LENIENT || source->reading->sets->len == 2, error))
    return FALSE;
  if (source->stored_id == 0)
    {
      g_autoptr (TareResultSet) plain = sides->sets[CANDIDATE];

      sides->sets[CANDIDATE] = tare_workspace_stamp_commit (choice->workspace, plain);
    }
  return TRUE;
}

static gboolean
use_stored_baseline (Choice *choice, gint64 id, GError **error)
{
  TareSides *sides = choice->sides;

  sides->sets[BASELINE] = tare_store_load (choice->workspace->store, id, error);
  if (sides->sets[BASELINE] == NULL)
    return FALSE;
  sides->stored_ids[BASELINE] = id;
  sides->is_against_stored = TRUE;
  sides->repeats_baseline = tare_result_set_repeats (sides->sets[CANDIDATE], sides->sets[BASELINE]);
  return TRUE;
}

static gboolean
has_same_code (const TareResultSet *set, const TareResultSet *other)
{
  const TareRecording *first = tare_result_set_get_recording (other, 0);

  for (guint i = 0; i < set->recordings->len; i++)
    if (!tare_recording_has_same_code (tare_result_set_get_recording (set, i), first))
      return FALSE;
  for (guint i = 1; i < other->recordings->len; i++)
    if (!tare_recording_has_same_code (tare_result_set_get_recording (other, i), first))
      return FALSE;
  return TRUE;
}

/* The working tree is read only if a baseline knows its own code. */
static void
compare_code (Choice *choice, const TareSource *source, const GArray *parts)
{
  g_autoptr (TareResultSet) stamped = NULL;

  choice->sides->has_same_code = TRUE;
  for (guint i = 0; i < parts->len; i++)
    {
      const TareBaselinePart *part = &g_array_index (parts, TareBaselinePart, i);
      gboolean is_known = tare_result_set_get_recording (part->set, 0)->tree != TARE_TREE_UNKNOWN;

      if (is_known && stamped == NULL)
        stamped = source->stored_id != 0
                      ? tare_result_set_ref (choice->sides->sets[CANDIDATE])
                      : tare_workspace_stamp (choice->workspace, choice->sides->sets[CANDIDATE]);
      part->origin->has_same_code =
          is_known && stamped->recordings != NULL && has_same_code (stamped, part->set);
      choice->sides->has_same_code &= part->origin->has_same_code;
    }
}

/* Leaves the side empty if no baseline shares anything. */
static gboolean
look_up_baseline (Choice *choice, const TareSource *source, GError **error)
{
  TareSides *sides = choice->sides;
  g_autoptr (TareBaseline) baseline =
      tare_workspace_look_up_baseline (choice->workspace, sides->sets[CANDIDATE], error);

  if (baseline == NULL || baseline->set == NULL)
    return baseline != NULL;

  g_clear_pointer (&sides->sets[BASELINE], tare_result_set_unref);
  sides->sets[BASELINE] = tare_result_set_ref (baseline->set);
  sides->stored_ids[BASELINE] = baseline->set->baseline_origin->set_id;
  sides->earlier_runs = g_steal_pointer (&baseline->earlier_runs);
  sides->is_against_stored = TRUE;
  for (guint i = 0; i < baseline->parts->len; i++)
    sides->repeats_baseline |= tare_result_set_repeats (
        sides->sets[CANDIDATE], g_array_index (baseline->parts, TareBaselinePart, i).set);
  if (!sides->repeats_baseline)
    compare_code (choice, source, baseline->parts);
  return TRUE;
}

/* A baseline that shares nothing is still tried: tare.ini may follow a rename to it, and otherwise the
 * comparison explains that the two have nothing in common. */
static gboolean
use_last_baseline (Choice *choice, const TareSource *source, GError **error)
{
  g_auto (GStrv) builds = tare_source_list_builds (source);
  gint64 id;

  if (builds[0] != NULL && (choice->builds[CANDIDATE] != NULL || source->reading->sets->len == 1))
    return fail_with_source (
        source, TARE_ERROR_AMBIGUOUS,
        _ ("No stored baseline shares its benchmarks. Choose two of its builds or commands with "
           "--baseline-build and --candidate-build, or store a baseline with “tare baseline”."),
        error);
  if (!tare_store_find_baseline (choice->workspace->store, NULL, &id, error))
    return FALSE;
  if (id == 0)
    return fail_with_source (
        source, TARE_ERROR_NOT_FOUND,
        _ ("This project has no baseline to compare it with. Store one with “tare baseline "
           "SOURCE”, or give two sources: “tare compare BASELINE CANDIDATE”."),
        error);
  return use_stored_baseline (choice, id, error);
}

static gboolean
is_two_commands (const GPtrArray *choices)
{
  return choices->len == 2
         && g_strcmp0 (((TareResultSet *) g_ptr_array_index (choices, 0))->format, "hyperfine") == 0;
}

static gboolean
choose_from_one (Choice *choice, const TareSource *source, GError **error)
{
  if (choice->mode == TARE_SIDES_CANDIDATE_ONLY)
    return choose_candidate (choice, source, error);
  if (choice->mode == TARE_SIDES_STRICT && tare_remote_is_address (source->text)
      && (choice->builds[BASELINE] == NULL || choice->builds[CANDIDATE] == NULL))
    return fail_with_source (source, TARE_ERROR_AMBIGUOUS,
                             _ ("Name both builds, with --baseline-build and --candidate-build."), error);

  g_autoptr (GPtrArray) choices = tare_source_list_choices (source);

  if (choice->builds[BASELINE] != NULL || source->reading->sets->len == 2
      || (choices->len == 2 && choice->builds[CANDIDATE] != NULL))
    return choose_within (choice, source, choices, error);

  if (!choose_candidate (choice, source, error) || !look_up_baseline (choice, source, error))
    return FALSE;
  if (choice->sides->is_against_stored)
    return TRUE;
  if (is_two_commands (choices))
    {
      g_clear_pointer (&choice->sides->sets[CANDIDATE], tare_result_set_unref);
      choice->sides->stored_ids[CANDIDATE] = 0;
      return choose_within (choice, source, choices, error);
    }
  return choice->mode == TARE_SIDES_LENIENT || use_last_baseline (choice, source, error);
}

TareSides *
tare_sides_choose (const TareWorkspace *workspace, const TareSource *baseline, const TareSource *candidate,
                   const char *const *builds, TareSidesMode mode, GError **error)
{
  g_autoptr (TareSides) sides = g_new0 (TareSides, 1);
  Choice choice = { .workspace = workspace, .mode = mode, .sides = sides };
  gboolean is_chosen;

  for (TareSide side = 0; builds != NULL && side < TARE_N_SIDES; side++)
    choice.builds[side] = builds[side];

  if (baseline == NULL)
    is_chosen = choose_from_one (&choice, candidate, error);
  else
    is_chosen = pick_side (&choice, BASELINE, baseline, mode == TARE_SIDES_LENIENT, error)
                && pick_side (&choice, CANDIDATE, candidate, mode == TARE_SIDES_LENIENT, error)
                && (!baseline->is_newest_baseline || choice.builds[BASELINE] != NULL
                    || look_up_baseline (&choice, candidate, error));
  return is_chosen ? g_steal_pointer (&sides) : NULL;
}

void
tare_sides_free (TareSides *sides)
{
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    g_clear_pointer (&sides->sets[side], tare_result_set_unref);
  g_clear_pointer (&sides->earlier_runs, tare_earlier_runs_free);
  g_free (sides);
}

void
tare_sides_narrow_builds (const char *const texts[TARE_N_SIDES], TareSide side,
                          const char *builds[TARE_N_SIDES])
{
  if (texts[BASELINE] != NULL)
    builds[side == BASELINE ? CANDIDATE : BASELINE] = NULL;
}

typedef struct
{
  const TareWorkspace *workspace;
  const char *text;
  TareReadContext context;
  TareSource *source;
  GError *error;
} Load;

static void
run_load (guint side, gpointer loads)
{
  Load *load = (Load *) loads + side;

  if (load->text != NULL)
    load->source = tare_source_load (load->workspace, load->text, &load->context, &load->error);
}

gboolean
tare_sides_load_sources (const TareWorkspace *workspace, const char *const texts[TARE_N_SIDES],
                         const TareReadContext *context, TareSource *sources[TARE_N_SIDES], GError **error)
{
  Load loads[TARE_N_SIDES];
  gboolean is_loaded = TRUE;

  sources[BASELINE] = sources[CANDIDATE] = NULL;
  if (g_strcmp0 (texts[BASELINE], "-") == 0 && g_strcmp0 (texts[CANDIDATE], "-") == 0)
    {
      g_set_error_literal (
          error, TARE_ERROR, TARE_ERROR_USAGE,
          _ ("Standard input can be read only once. Give one side as a file, or give “-” alone "
             "if it holds both builds."));
      return FALSE;
    }

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    loads[side] = (Load){ workspace, texts[side], context != NULL ? *context : (TareReadContext){ 0 } };
  loads[BASELINE].context.progress = NULL;
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    tare_sides_narrow_builds (texts, side, loads[side].context.builds);
  tare_parallel_for (TARE_N_SIDES, texts[BASELINE] != NULL ? 1 : TARE_N_SIDES, run_load, loads);

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      if (loads[side].error != NULL)
        g_propagate_error (is_loaded ? error : NULL, loads[side].error);
      is_loaded &= loads[side].error == NULL;
    }
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    {
      if (!is_loaded)
        g_clear_pointer (&loads[side].source, tare_source_unref);
      sources[side] = loads[side].source;
    }
  return is_loaded;
}
