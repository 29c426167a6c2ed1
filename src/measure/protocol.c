/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/protocol.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "measure/filter.h"
#include "measure/machine.h"
#include "measure/order.h"
#include "measure/path-lock.h"
#include "measure/profiling.h"
#include "measure/record.h"
#include "measure/side.h"
#include "measure/slot.h"
#include "model/recording.h"
#include "vcs/code.h"

#define WARM_UP_EXECUTIONS 3
/* Repeating stops short of this, or a quick side would make a slow one take hours. In ns. */
#define LONGEST_REPEATED_SLOT 10e9

typedef struct
{
  const TarePlan *plan;
  const TareProtocolContext *context;
  TareMeasuredSide sides[TARE_MAX_ARMS];
  TarePathLock *results_lock;
  char *older_results;
  TareRecord record;
  TareProfiling profiling;
  TareProgress progress;
  gboolean has_new_pairs; /* that a referee has seen */
  gboolean broke_off;     /* an execution failed, and left no half of a pair */
} Protocol;

typedef gboolean (*SideStep) (Protocol *protocol, TareMeasuredSide *side, GError **error);

static void
enter_stage (Protocol *protocol, TareStage stage)
{
  protocol->progress.stage = stage;
  protocol->context->report_progress (&protocol->progress, protocol->context->user_data);
}

/* Both sides may run the same command, so an error has to say which it was. */
static gboolean
blame (const Protocol *protocol, const TareMeasuredSide *side, GError **error)
{
  gboolean is_baseline = side == &protocol->sides[TARE_ARM_BASELINE];

  tare_measured_side_suggest_building (side, error);
  if (protocol->plan->is_ranking)
    /* Translators: the cause follows, so keep the space at the end. */
    g_prefix_error (error, _ ("Command %u: "), (guint) (side - protocol->sides) + 1);
  else
    g_prefix_error (error, "%s ", is_baseline ? _ ("Baseline:") : _ ("Candidate:"));
  return FALSE;
}

static gboolean
on_each_side (Protocol *protocol, TareStage stage, SideStep step, GError **error)
{
  enter_stage (protocol, stage);
  for (guint i = 0; i < protocol->plan->n_arms; i++)
    if (!step (protocol, &protocol->sides[i], error))
      return blame (protocol, &protocol->sides[i], error);
  return TRUE;
}

static gboolean
open_side (Protocol *protocol, TareMeasuredSide *side, GError **error)
{
  *side = (TareMeasuredSide){
    .id = side == &protocol->sides[TARE_ARM_BASELINE] ? "baseline" : "candidate",
    .command = protocol->plan->arms[side - protocol->sides].command,
    .folder = protocol->plan->folder,
    .plan = protocol->plan,
    .timing = &protocol->record.timing,
    .process = protocol->context->process,
    .cancellable = protocol->context->cancellable,
  };

  const TareResultSet *wanted = protocol->plan->wanted;

  return tare_measured_side_init (side, error)
         && tare_measured_side_select (side, wanted, wanted != NULL ? wanted->series : NULL, error);
}

/* This comes before the build, which would disturb the experiment that is there already. */
static gboolean
lock_results (Protocol *protocol, GError **error)
{
  g_autofree char *path = g_canonicalize_filename (protocol->plan->results, protocol->plan->folder);

  protocol->results_lock = tare_path_lock_take (path, error);
  if (protocol->results_lock != NULL)
    protocol->record.older_results = protocol->older_results = tare_results_file_recover (path);
  return protocol->results_lock != NULL;
}

static void
describe_working_tree (const char *folder, TareEnvironment *facts)
{
  g_autoptr (TareCheckout) checkout = tare_checkout_open (folder);

  if (checkout == NULL || checkout->commit == NULL)
    return;

  g_autoptr (TareNotCode) nothing = tare_not_code_new (folder);
  g_autoptr (TareCode) code = tare_code_read (checkout, nothing);

  tare_environment_set (facts, TARE_FACT_COMMIT, checkout->commit);
  tare_environment_set (facts, TARE_FACT_BRANCH, checkout->branch);
  if (code != NULL)
    tare_environment_set (facts, TARE_FACT_UNCOMMITTED, code->has_tracked_edits ? "yes" : "no");
}

static gboolean
check_out (Protocol *protocol, GError **error)
{
  const TarePlan *plan = protocol->plan;
  g_autoptr (TareEnvironment) working_tree = tare_environment_new ();

  describe_working_tree (plan->folder, working_tree);
  if (tare_environment_get (working_tree, TARE_FACT_COMMIT) != NULL)
    tare_worktree_discard_abandoned (plan->folder);
  for (guint i = 0; i < plan->n_arms; i++)
    {
      TareMeasuredSide *side = &protocol->sides[i];

      if (plan->arms[i].revision == NULL)
        {
          tare_environment_complete (side->facts, working_tree);
          continue;
        }
      side->worktree =
          tare_worktree_add (plan->folder, plan->arms[i].revision, side->process, side->cancellable, error);
      if (side->worktree == NULL)
        return FALSE;
      side->folder = side->worktree->folder;
      tare_environment_set (side->facts, TARE_FACT_COMMIT, side->worktree->commit);
      protocol->record.names_checkout |= strstr (side->command, side->worktree->origin_root) != NULL;
    }
  return TRUE;
}

static gboolean
has_edits (const TareEnvironment *facts)
{
  return g_strcmp0 (tare_environment_get (facts, TARE_FACT_UNCOMMITTED), "yes") == 0;
}

static gboolean
build (Protocol *protocol, TareMeasuredSide *side, GError **error)
{
  const TareMeasuredSide *candidate = &protocol->sides[TARE_ARM_CANDIDATE];

  /* Sides that share a folder are built once. */
  if (side != candidate && g_str_equal (side->folder, candidate->folder))
    return TRUE;
  enter_stage (protocol, side->worktree != NULL ? TARE_STAGE_BUILDING_REVISION : TARE_STAGE_BUILDING);
  if (!tare_measured_side_run_script (side, protocol->plan->build, 0, error))
    return FALSE;
  if (has_edits (side->facts))
    {
      g_autoptr (TareEnvironment) built = tare_environment_new ();

      describe_working_tree (side->folder, built);
      protocol->record.lost_edits = !has_edits (built);
    }
  return TRUE;
}

static gboolean
claim_results (Protocol *protocol, TareMeasuredSide *side, GError **error)
{
  side->results = tare_results_file_claim (protocol->plan->results, side->folder, error);
  return side->results != NULL;
}

static gboolean
prepare (Protocol *protocol, GError **error)
{
  const TarePlan *plan = protocol->plan;
  gboolean has_results_file = plan->results != NULL && !tare_plan_reads_output (plan);

  return on_each_side (protocol, TARE_STAGE_PREPARING, open_side, error)
         && tare_profiling_check_profiler (&protocol->profiling, protocol->context->process,
                                           protocol->context->cancellable, error)
         && (!has_results_file || lock_results (protocol, error)) && check_out (protocol, error)
         && (plan->build == NULL || on_each_side (protocol, TARE_STAGE_BUILDING, build, error))
         && (!has_results_file || on_each_side (protocol, TARE_STAGE_PREPARING, claim_results, error));
}

static gboolean
check_side (Protocol *protocol, TareMeasuredSide *side, GError **error)
{
  /* Further candidates share the folder of the first, so their check would be the same. */
  return side > &protocol->sides[TARE_ARM_CANDIDATE]
         || tare_measured_side_run_script (side, protocol->plan->check, protocol->plan->timeout, error);
}

static gboolean
check (Protocol *protocol, GError **error)
{
  return protocol->plan->check == NULL || on_each_side (protocol, TARE_STAGE_CHECKING, check_side, error);
}

/* Runs a slot that is not recorded, and adds its wall time to @duration. */
static gboolean
rehearse (TareMeasuredSide *side, guint n_repeats, double *duration, GError **error)
{
  gboolean has_run = tare_measured_side_rehearse (side, n_repeats, error);

  side->rehearsed_time = tare_process_get_duration (side->process) / n_repeats;
  *duration += tare_process_get_duration (side->process);
  return has_run;
}

static gboolean
warm_up (Protocol *protocol, TareMeasuredSide *side, GError **error)
{
  guint n_executions = 0;
  double duration = 0;

  /* A harness warms its own benchmarks up, and the sequential rule is not misled by a cold pair. */
  guint least =
      protocol->context->referee != NULL && protocol->plan->results != NULL ? 1 : WARM_UP_EXECUTIONS;

  tare_profiling_mark_file (&protocol->profiling, side);
  for (; n_executions < least || duration < protocol->plan->warm_up_time; n_executions++)
    if (!rehearse (side, 1, &duration, error))
      return FALSE;
  tare_record_warm_up (side->facts, n_executions, duration);
  return tare_profiling_check_file (&protocol->profiling, side, error);
}

/* Returns whether calibration ends at @n_repeats, with which the sides take from @shortest to @longest. */
static gboolean
try_repeats (Protocol *protocol, guint n_repeats, double shortest, double longest)
{
  const TarePlan *plan = protocol->plan;
  TareRecord *record = &protocol->record;

  if (shortest >= plan->slot_time)
    record->n_repeats = n_repeats;
  else if (2 * longest > MAX (LONGEST_REPEATED_SLOT, 4 * plan->slot_time))
    record->calibration = TARE_CALIBRATION_LOPSIDED;
  else
    return FALSE;
  return TRUE;
}

static gboolean
calibrate (Protocol *protocol, GError **error)
{
  const TarePlan *plan = protocol->plan;

  enter_stage (protocol, TARE_STAGE_CALIBRATING);
  for (guint n_repeats = 1; n_repeats <= plan->max_repeats; n_repeats *= 2)
    {
      double shortest = INFINITY, longest = 0;

      for (TareMeasuredSide *side = protocol->sides; side < protocol->sides + plan->n_arms; side++)
        {
          double duration = 0;

          if (!rehearse (side, n_repeats, &duration, error))
            return blame (protocol, side, error);
          shortest = MIN (shortest, duration);
          longest = MAX (longest, duration);
        }
      if (try_repeats (protocol, n_repeats, shortest, longest))
        return TRUE;
    }
  protocol->record.calibration = TARE_CALIBRATION_TOO_QUICK;
  return TRUE;
}

/* The sequential rule may need only a dozen pairs, so this runs nothing and goes by the warm-up. */
static void
estimate_repeats (Protocol *protocol)
{
  const TarePlan *plan = protocol->plan;
  double baseline = tare_conduct_find_least_time (&protocol->sides[TARE_ARM_BASELINE].conduct, plan->clock);
  double candidate = tare_conduct_find_least_time (&protocol->sides[TARE_ARM_CANDIDATE].conduct, plan->clock);

  for (guint n = 1; n <= plan->max_repeats; n++)
    if (try_repeats (protocol, n, n * MIN (baseline, candidate), n * MAX (baseline, candidate)))
      return;
  protocol->record.calibration = TARE_CALIBRATION_TOO_QUICK;
}

/* Settles what is measured, and how often a command is repeated for that. */
static gboolean
choose_timing (Protocol *protocol, GError **error)
{
  const TarePlan *plan = protocol->plan;
  gboolean is_timed = plan->results == NULL && plan->clock != TARE_CLOCK_INSTRUCTIONS;

  if (is_timed && protocol->context->referee != NULL)
    estimate_repeats (protocol);
  else if (is_timed && !calibrate (protocol, error))
    return FALSE;
  for (guint i = 1; i < plan->n_arms; i++)
    for (guint k = 0; k < i; k++)
      tare_timing_settle (&protocol->record.timing, &protocol->sides[k].conduct, &protocol->sides[i].conduct);
  return TRUE;
}

static gboolean
add_slot (Protocol *protocol, TareMeasuredSide *side, TareResultSet *slot, GError **error)
{
  const TareResultSet *wanted = protocol->plan->wanted;

  protocol->progress.n_slots_done++;

  /* Exact values have no noise for pairs to cancel, and are judged as they are. */
  if (!protocol->record.timing.is_exact)
    tare_slot_place (slot, protocol->progress.n_slots_done, protocol->plan->n_arms,
                     protocol->context->referee == NULL);
  if (wanted == NULL || tare_result_set_get_incidental_name (slot) != NULL)
    return tare_merge_add (side->slots, slot, error);

  g_autoptr (TareResultSet) kept = tare_filter_keep (slot, wanted);

  if (kept->series->len > 0)
    return tare_merge_add (side->slots, kept, error);
  g_set_error (
      error, TARE_ERROR, TARE_ERROR_COMMAND,
      _ ("“%s” reported none of the benchmarks to measure, such as “%s”. Give the command that runs them."),
      side->command, tare_result_set_get_series (wanted, 0)->name);
  return FALSE;
}

static gboolean
measure_round (Protocol *protocol, guint round, GError **error)
{
  guint n_arms = protocol->plan->n_arms;
  TareMeasuredSide *sides[TARE_MAX_ARMS] = { NULL };
  const TareMeasuredSide *culprit = NULL;

  for (guint i = 0; i < n_arms; i++)
    sides[i] = &protocol->sides[tare_order_get_arm (n_arms, round, i)];

  g_autoptr (GPtrArray) slots =
      tare_measured_sides_run (sides, n_arms, protocol->record.n_repeats, &culprit, error);

  if (slots == NULL)
    return blame (protocol, culprit, error);
  for (guint i = 0; i < n_arms; i++)
    if (!add_slot (protocol, sides[i], g_ptr_array_index (slots, i), error))
      return blame (protocol, sides[i], error);
  return TRUE;
}

/* Measures the next @n_rounds. Measuring began at @start. */
static gboolean
measure_rounds (Protocol *protocol, guint n_rounds, gint64 start, GError **error)
{
  TareProgress *progress = &protocol->progress;
  guint n_arms = protocol->plan->n_arms;

  progress->n_slots = MAX (progress->n_slots, progress->n_slots_done + n_rounds * n_arms);
  for (guint i = 0; i < n_rounds; i++)
    {
      guint done = progress->n_slots_done;

      if (done > 0)
        progress->expected_end = start + (g_get_monotonic_time () - start) / done * progress->n_slots;
      enter_stage (protocol, TARE_STAGE_MEASURING);
      if (!measure_round (protocol, done / n_arms, error))
        return FALSE;
    }
  return TRUE;
}

/* Shows the referee the slots so far, and narrows the commands to what it leaves open. */
static gboolean
consult_referee (Protocol *protocol, gboolean *goes_on, GError **error)
{
  const TareProtocolContext *context = protocol->context;
  g_autoptr (GPtrArray) sets = tare_result_set_array_new ();
  TareRuling ruling;

  for (TareMeasuredSide *side = protocol->sides; side < protocol->sides + TARE_N_ARMS; side++)
    g_ptr_array_add (sets, tare_merge_copy_result (side->slots));
  if (!context->referee ((TareResultSet *const *) sets->pdata, protocol->record.n_tossed, &ruling,
                         context->user_data, error))
    return FALSE;

  const TareResultSet *wanted = protocol->plan->wanted;
  const GPtrArray *open = ruling.open == NULL && wanted != NULL ? wanted->series : ruling.open;

  *goes_on = ruling.goes_on;
  protocol->progress.n_settled = ruling.n_settled;
  protocol->progress.n_rows = ruling.n_rows;
  for (int i = 0; i < TARE_N_ARMS; i++)
    if (!tare_measured_side_select (&protocol->sides[i], sets->pdata[i], open, error))
      return FALSE;
  return TRUE;
}

static gboolean
resume (Protocol *protocol, GError **error)
{
  gboolean goes_on;

  for (int i = 0; i < TARE_N_ARMS; i++)
    if (!tare_record_resume (&protocol->record, &protocol->sides[i], protocol->context->earlier[i], error))
      return FALSE;
  protocol->progress.n_slots_done = TARE_N_ARMS * protocol->record.n_tossed;
  return consult_referee (protocol, &goes_on, error);
}

static gboolean
measure_until_settled (Protocol *protocol, GError **error)
{
  double max_time = protocol->plan->max_time;
  gint64 start = g_get_monotonic_time ();

  tare_machine_describe_load (protocol->record.machine, "load");
  for (gboolean goes_on = TRUE; goes_on;)
    {
      enter_stage (protocol, TARE_STAGE_MEASURING);
      if (!measure_round (protocol, g_random_int_range (0, TARE_N_ARMS), error))
        {
          protocol->broke_off = protocol->progress.n_slots_done == TARE_N_ARMS * protocol->record.n_tossed;
          return FALSE;
        }
      protocol->record.n_tossed++;
      protocol->has_new_pairs = TRUE;
      if (!consult_referee (protocol, &goes_on, error))
        return FALSE;
      goes_on &= max_time == 0 || (double) (g_get_monotonic_time () - start) * 1e3 < max_time;
    }
  tare_machine_describe_load (protocol->record.machine, "load-after");
  return TRUE;
}

/* Whether a referee's experiment that did not complete was only stopped, with pairs to keep. */
static gboolean
forgive_stop (Protocol *protocol, GError **error)
{
  if (!protocol->has_new_pairs || !g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return FALSE;
  g_clear_error (error);
  return TRUE;
}

static gboolean
measure (Protocol *protocol, GError **error)
{
  const TarePlan *plan = protocol->plan;
  TareRecord *record = &protocol->record;
  gint64 start = g_get_monotonic_time ();
  gboolean is_calibrated = record->calibration == TARE_CALIBRATION_DONE && !record->timing.is_exact;

  if (is_calibrated && protocol->context->referee != NULL)
    return measure_until_settled (protocol, error);

  /* Without calibration, one sample a side shows the change, and no method takes it for a verdict. */
  guint n_rounds = is_calibrated ? plan->n_batches * TARE_ROUNDS_PER_BATCH : 1;

  protocol->progress.n_slots = n_rounds * plan->n_arms;
  protocol->progress.expected_end = start;
  for (guint i = 0; i < plan->n_arms; i++)
    protocol->progress.expected_end +=
        (gint64) (protocol->sides[i].rehearsed_time / 1e3 * record->n_repeats * n_rounds);
  tare_machine_describe_load (record->machine, "load");
  do
    if (!measure_rounds (protocol, is_calibrated ? TARE_ROUNDS_PER_BATCH : 1, start, error))
      return FALSE;
  while (is_calibrated && plan->goes_on (plan, ++record->n_batches));
  tare_machine_describe_load (record->machine, "load-after");
  return TRUE;
}

static gboolean
record_profiles (Protocol *protocol, GError **error)
{
  const TareResultSet *wanted = protocol->plan->wanted;
  TareProgress *progress = &protocol->progress;

  /* A referee has narrowed the commands to the benchmarks that settled last. */
  for (int i = 0; i < TARE_N_ARMS; i++)
    if (!tare_measured_side_select (&protocol->sides[i], wanted, wanted != NULL ? wanted->series : NULL,
                                    error))
      return FALSE;
  for (*progress = (TareProgress){ 0 };
       progress->n_slots_done < tare_profiling_count_slots (&protocol->profiling); progress->n_slots_done++)
    {
      guint arm = tare_order_get_arm (TARE_N_ARMS, progress->n_slots_done / TARE_N_ARMS,
                                      progress->n_slots_done % TARE_N_ARMS);

      progress->n_slots = tare_profiling_count_slots (&protocol->profiling);
      enter_stage (protocol, TARE_STAGE_PROFILING);
      if (!tare_profiling_record (&protocol->profiling, protocol->sides, arm, error))
        return blame (protocol, &protocol->sides[arm], error);
    }
  return TRUE;
}

/* The verdict stands whatever becomes of the profiles. */
static void
finish (Protocol *protocol, TareResultSet **sets)
{
  g_autoptr (GError) error = NULL;
  gboolean has_profiles = protocol->plan->profiler != NULL && record_profiles (protocol, &error);

  tare_record_finish (&protocol->record, protocol->sides, sets);
  for (int i = 0; has_profiles && i < TARE_N_ARMS; i++)
    sets[i]->profiles = g_steal_pointer (&protocol->profiling.packed[i]);
  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_propagate_prefixed_error (protocol->context->profiling_error, g_steal_pointer (&error), "%s ",
                                _ ("No profiles were recorded."));
}

gboolean
tare_protocol_run (const TarePlan *plan, const TareProtocolContext *context, TareResultSet **sets,
                   GError **error)
{
  g_autoptr (TareEnvironment) machine = tare_environment_new ();
  Protocol protocol = {
    .plan = plan,
    .context = context,
    .progress = { .n_ranked = plan->is_ranking ? plan->n_arms : 0 },
    .profiling = { plan },
    .record = { .plan = plan, .machine = machine, .start = g_get_real_time (), .seed = g_random_int (), .n_repeats = 1, },
  };

  protocol.record.timing =
      (TareTiming){ plan->clock, plan->is_duet, .is_exact = plan->clock == TARE_CLOCK_INSTRUCTIONS };
  tare_machine_describe (machine);

  gboolean is_complete = prepare (&protocol, error) && check (&protocol, error)
                         && on_each_side (&protocol, TARE_STAGE_WARMING_UP, warm_up, error)
                         && choose_timing (&protocol, error)
                         && (context->earlier == NULL || resume (&protocol, error))
                         && measure (&protocol, error) && check (&protocol, error);

  protocol.record.skipped_check = !is_complete && plan->check != NULL;
  is_complete = is_complete || forgive_stop (&protocol, error);
  protocol.record.broke_off = !is_complete;
  if (is_complete)
    finish (&protocol, sets);
  else if (context->outlives_failure && protocol.broke_off && protocol.has_new_pairs)
    tare_record_finish (&protocol.record, protocol.sides, sets);

  enter_stage (&protocol, TARE_STAGE_CLEANING_UP);
  for (guint i = plan->n_arms; i > 0; i--)
    tare_measured_side_clear (&protocol.sides[i - 1]);
  g_clear_pointer (&protocol.results_lock, tare_path_lock_release);
  tare_profiling_clear (&protocol.profiling);
  g_free (protocol.older_results);
  return is_complete;
}
