/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/record.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "measure/order.h"

static const char *const unchecked_caveat =
    N_ ("Measuring was stopped, so correctness was checked only before it, and not afterwards.");

static void
set_number (TareEnvironment *facts, const char *key, gint64 number)
{
  g_autofree char *text = g_strdup_printf ("%" G_GINT64_FORMAT, number);

  tare_environment_set (facts, key, text);
}

/* @text may be NULL, or hold any bytes. */
static void
set_text (TareEnvironment *facts, const char *key, const char *text)
{
  g_autofree char *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;

  tare_environment_set (facts, key, valid);
}

static guint64
get_number (const TareEnvironment *facts, const char *key)
{
  const char *text = tare_environment_get (facts, key);

  return text != NULL ? g_ascii_strtoull (text, NULL, 10) : 0;
}

static gboolean
states (const TareResultSet *set, const char *key, const char *value)
{
  return g_strcmp0 (tare_environment_get (set->environment, key), value) == 0;
}

gboolean
tare_record_resume (TareRecord *record, TareMeasuredSide *side, const TareResultSet *set, GError **error)
{
  g_autofree char *command = g_strstrip (g_utf8_make_valid (side->command, -1));
  g_autoptr (TareResultSet) earlier = tare_result_set_share_series (set);
  const TareTiming *timing = &record->timing;

  if (!states (set, TARE_FACT_COMMAND_LINE, command)
      || (side->worktree != NULL && !states (set, TARE_FACT_COMMIT, side->worktree->commit))
      || !states (set, TARE_FACT_CLOCK,
                  timing->clock != TARE_CLOCK_WALL ? tare_clock_to_id (timing->clock) : NULL))
    {
      g_set_error_literal (error, TARE_ERROR, TARE_ERROR_CONFLICT,
                           _ ("The experiment to continue had another command, revision or clock. Give the "
                              "same, or start afresh."));
      return FALSE;
    }

  record->seed = get_number (set->environment, TARE_FACT_SEED);
  record->n_repeats = MAX (get_number (set->environment, "repeat-count"), 1);
  record->n_tossed = get_number (set->environment, TARE_FACT_PAIRS);
  for (guint i = earlier->caveats->len; i > 0; i--)
    if (g_str_equal (((TareCaveat *) earlier->caveats->pdata[i - 1])->sentence, unchecked_caveat))
      g_ptr_array_remove_index (earlier->caveats, i - 1);
  return tare_merge_add (side->slots, earlier, error);
}

void
tare_record_warm_up (TareEnvironment *facts, guint n_executions, double duration)
{
  set_number (facts, "warm-up-executions", n_executions);
  set_number (facts, "warm-up-ms", (gint64) (duration / 1e6));
}

void
tare_record_commands (TareEnvironment *facts, const TarePlan *plan, const char *command, TareClock clock)
{
  set_text (facts, TARE_FACT_COMMAND_LINE, command);
  set_text (facts, TARE_FACT_BUILD_COMMAND, plan->build);
  set_text (facts, TARE_FACT_RESULTS, plan->results);
  set_text (facts, TARE_FACT_SHELL, plan->use_shell ? "yes" : NULL);
  set_text (facts, TARE_FACT_CLOCK, clock != TARE_CLOCK_WALL ? tare_clock_to_id (clock) : NULL);
}

static void
describe_protocol (const TareRecord *record, const TareMeasuredSide *side)
{
  g_autofree char *order = tare_order_spell (record->plan->n_arms);

  tare_record_commands (side->facts, record->plan, side->command, record->timing.clock);
  tare_environment_set (side->facts, "order", record->n_tossed > 0 ? "coin" : order);
  if (record->n_tossed > 0)
    set_number (side->facts, TARE_FACT_PAIRS, record->n_tossed);
  if (record->timing.is_duet)
    tare_environment_set (side->facts, "duet", "yes");
  if (record->n_batches > 0)
    set_number (side->facts, "batches", record->n_batches);
  set_number (side->facts, "repeat-count", record->n_repeats);
  set_number (side->facts, TARE_FACT_SEED, record->seed);
  if (record->plan->is_self_check)
    tare_environment_set (side->facts, "self-check", "yes");
}

static TareResultSet *
finish_side (const TareRecord *record, TareMeasuredSide *side, const char *label)
{
  TareResultSet *set = tare_merge_finish (side->slots);
  g_autoptr (TareEnvironment) reported = g_steal_pointer (&set->environment);
  g_autofree char *valid_label = g_utf8_make_valid (label, -1);

  /* A harness may have run on another device, so its word on the machine comes first. */
  describe_protocol (record, side);
  set->environment = g_steal_pointer (&side->facts);
  tare_environment_complete (set->environment, reported);
  tare_environment_complete (set->environment, record->machine);

  tare_result_set_set_label (set, valid_label);
  set->date = record->start / G_USEC_PER_SEC;
  if (set->format == NULL)
    set->format = g_strdup (TARE_FORMAT_MEASURE);

  for (guint i = 0; i < set->series->len; i++)
    {
      TareCalibration *calibration = tare_series_add_calibration (g_ptr_array_index (set->series, i));

      calibration->has_diagnostics = record->plan->has_diagnostics;
      calibration->seed = record->seed;
      calibration->iterations = record->n_repeats;
    }
  return set;
}

static void
add_caveats (const TareRecord *record, TareResultSet *set)
{
  g_autofree char *max_repeats = g_strdup_printf ("%u", record->plan->max_repeats);

  if (record->calibration == TARE_CALIBRATION_TOO_QUICK)
    tare_result_set_add_caveat (
        set,
        N_ ("Calibration failed, so only one pair was measured: the highest repeat count "
            "(%s) does not fill a slot. Give the command more work, or raise --max-repeats."),
        max_repeats);
  if (record->calibration == TARE_CALIBRATION_LOPSIDED)
    tare_result_set_add_caveat (
        set,
        N_ ("Calibration failed, so only one pair was measured: one side is so much quicker "
            "that no repeat count suits both. Check that both do the same work."),
        NULL);
  if (record->skipped_check)
    tare_result_set_add_caveat (set, unchecked_caveat, NULL);
  if (record->broke_off)
    tare_result_set_add_caveat (
        set, N_ ("An execution failed while this was measured. Its pair is left out."), NULL);
  if (record->names_checkout)
    tare_result_set_add_caveat (
        set,
        N_ ("The command holds an absolute path into the working tree, so both sides may have "
            "run the same code. Make the path relative."),
        NULL);
  if (record->older_results != NULL)
    tare_result_set_add_caveat (set,
                                N_ ("An experiment that was killed had set your results aside as %s. They "
                                    "were not put back, since newer "
                                    "ones are in their place. Move or delete them."),
                                record->older_results);
  if (record->lost_edits)
    tare_result_set_add_caveat (
        set,
        N_ ("The build command undid the uncommitted changes of the working tree, so they were not "
            "measured. Leave commands such as “git submodule update” out of it."),
        NULL);
}

/* Labels are stored and reach machine formats, so they are not translated. */
static const char *
choose_label (const TarePlan *plan, const TareMeasuredSide *sides, guint arm)
{
  if (plan->is_self_check)
    return arm == TARE_ARM_BASELINE ? "self-check A" : "self-check B";
  if (sides[arm].worktree != NULL && arm == TARE_ARM_BASELINE && plan->wanted != NULL
      && g_str_equal (sides[arm].worktree->revision, sides[arm].worktree->commit))
    return "baseline commit";
  if (sides[arm].worktree != NULL)
    return sides[arm].worktree->revision;
  return sides[TARE_ARM_BASELINE].worktree != NULL ? TARE_WORKING_TREE_LABEL : sides[arm].command;
}

void
tare_record_finish (const TareRecord *record, TareMeasuredSide *sides, TareResultSet **sets)
{
  const TarePlan *plan = record->plan;

  for (guint i = 0; i < plan->n_arms; i++)
    sets[i] = finish_side (record, &sides[i], choose_label (plan, sides, i));
  add_caveats (record, sets[TARE_ARM_CANDIDATE]);
  for (guint i = 0; i < plan->n_arms; i++)
    tare_timing_add_caveats (&record->timing, &sides[TARE_ARM_BASELINE].conduct,
                             &sides[plan->is_ranking ? i : TARE_ARM_CANDIDATE].conduct, sets[i]);
}
