/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/protocol.h"

#include <glib/gi18n.h>
#include <string.h>

#include "measure/machine.h"
#include "measure/process/worktree.h"
#include "measure/record.h"
#include "measure/side.h"
#include "measure/slot.h"
#include "vcs/code.h"

#define WARM_UP_EXECUTIONS 3
/* Repeating stops short of this, or a quick side would make a slow one take hours. In ns. */
#define LONGEST_REPEATED_SLOT 10e9

enum
{
  BASELINE,
  CANDIDATE,
  N_SIDES,
};

typedef struct
{
  const TarePlan *plan;
  const TareProtocolContext *context;
  TareMeasuredSide sides[N_SIDES];
  TareWorktree *worktree;
  TareRecord record;
  TareProgress progress;
} Protocol;

typedef gboolean (*SideStep) (Protocol *protocol, TareMeasuredSide *side, GError **error);

static void
enter_stage (Protocol *protocol, TareStage stage)
{
  protocol->progress.stage = stage;
  protocol->context->report_progress (&protocol->progress, protocol->context->user_data);
}

static void
suggest_building (GError **error)
{
  g_autoptr (GError) cause = g_steal_pointer (error);

  g_set_error (error, cause->domain, cause->code, "%s %s", cause->message,
               _ ("The revision is checked out afresh, without untracked files, so it may need a build "
                  "command (--build)."));
}

/* Both sides may run the same command, so an error has to say which it was. */
static gboolean
blame (const Protocol *protocol, const TareMeasuredSide *side, GError **error)
{
  gboolean is_baseline = side == &protocol->sides[BASELINE];

  if (error != NULL && is_baseline && protocol->worktree != NULL && protocol->plan->build == NULL
      && tare_process_lacked_program (side->process))
    suggest_building (error);
  g_prefix_error (error, "%s ", is_baseline ? _ ("Baseline:") : _ ("Candidate:"));
  return FALSE;
}

static gboolean
on_both_sides (Protocol *protocol, TareStage stage, SideStep step, GError **error)
{
  enter_stage (protocol, stage);
  for (int i = 0; i < N_SIDES; i++)
    if (!step (protocol, &protocol->sides[i], error))
      return blame (protocol, &protocol->sides[i], error);
  return TRUE;
}

static gboolean
open_side (Protocol *protocol, TareMeasuredSide *side, GError **error)
{
  gboolean is_baseline = side == &protocol->sides[BASELINE];

  *side = (TareMeasuredSide){
    .id = is_baseline ? "baseline" : "candidate",
    .command = is_baseline ? tare_plan_get_baseline_command (protocol->plan) : protocol->plan->candidate,
    .folder = protocol->plan->folder,
    .plan = protocol->plan,
    .process = protocol->context->process,
    .cancellable = protocol->context->cancellable,
  };
  return tare_measured_side_init (side, error);
}

static void
describe_checkout (const char *folder, TareEnvironment *facts)
{
  g_autoptr (TareCheckout) checkout = tare_checkout_open (folder);

  if (checkout == NULL || checkout->commit == NULL)
    return;

  g_autoptr (TareNotCode) nothing = tare_not_code_new (folder);
  g_autoptr (TareCode) code = tare_code_read (checkout, nothing);

  tare_environment_set (facts, TARE_FACT_COMMIT, checkout->commit);
  tare_environment_set (facts, TARE_FACT_BRANCH, checkout->branch);
  if (code != NULL)
    tare_environment_set (facts, "uncommitted-changes", code->has_tracked_edits ? "yes" : "no");
}

static gboolean
find_checkouts (Protocol *protocol, GError **error)
{
  const TarePlan *plan = protocol->plan;
  TareMeasuredSide *baseline = &protocol->sides[BASELINE], *candidate = &protocol->sides[CANDIDATE];

  describe_checkout (plan->folder, candidate->facts);
  if (plan->against == NULL)
    {
      tare_environment_complete (baseline->facts, candidate->facts);
      return TRUE;
    }

  protocol->worktree =
      tare_worktree_add (plan->folder, plan->against, baseline->process, baseline->cancellable, error);
  if (protocol->worktree == NULL)
    return FALSE;
  baseline->folder = protocol->worktree->folder;
  tare_environment_set (baseline->facts, TARE_FACT_COMMIT, protocol->worktree->commit);
  protocol->record.names_checkout = strstr (plan->candidate, protocol->worktree->origin_root) != NULL;
  return TRUE;
}

static gboolean
build (Protocol *protocol, TareMeasuredSide *side, GError **error)
{
  gboolean is_baseline = side == &protocol->sides[BASELINE];

  /* Sides that share a folder are built once. */
  if (is_baseline && protocol->worktree == NULL)
    return TRUE;
  enter_stage (protocol, is_baseline ? TARE_STAGE_BUILDING_REVISION : TARE_STAGE_BUILDING);
  return tare_measured_side_run_script (side, protocol->plan->build, 0, error);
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

  return on_both_sides (protocol, TARE_STAGE_PREPARING, open_side, error) && find_checkouts (protocol, error)
         && (plan->build == NULL || on_both_sides (protocol, TARE_STAGE_BUILDING, build, error))
         && (!has_results_file || on_both_sides (protocol, TARE_STAGE_PREPARING, claim_results, error));
}

static gboolean
check_side (Protocol *protocol, TareMeasuredSide *side, GError **error)
{
  return tare_measured_side_run_script (side, protocol->plan->check, protocol->plan->timeout, error);
}

static gboolean
check (Protocol *protocol, GError **error)
{
  return protocol->plan->check == NULL || on_both_sides (protocol, TARE_STAGE_CHECKING, check_side, error);
}

/* Runs a slot that is not recorded, and adds its wall time to @duration. */
static gboolean
rehearse (TareMeasuredSide *side, guint n_repeats, double *duration, GError **error)
{
  g_autoptr (TareResultSet) slot = tare_measured_side_run (side, n_repeats, error);

  side->rehearsed_time = tare_process_get_duration (side->process) / n_repeats;
  *duration += tare_process_get_duration (side->process);
  return slot != NULL;
}

static gboolean
warm_up (Protocol *protocol, TareMeasuredSide *side, GError **error)
{
  guint n_executions = 0;
  double duration = 0;

  for (; n_executions < WARM_UP_EXECUTIONS || duration < protocol->plan->warm_up_time; n_executions++)
    if (!rehearse (side, 1, &duration, error))
      return FALSE;
  tare_record_warm_up (side->facts, n_executions, duration);
  return TRUE;
}

static gboolean
calibrate (Protocol *protocol, GError **error)
{
  const TarePlan *plan = protocol->plan;
  TareRecord *record = &protocol->record;

  enter_stage (protocol, TARE_STAGE_CALIBRATING);
  for (guint n_repeats = 1; n_repeats <= plan->max_repeats; n_repeats *= 2)
    {
      double durations[N_SIDES] = { 0 };

      for (int i = 0; i < N_SIDES; i++)
        if (!rehearse (&protocol->sides[i], n_repeats, &durations[i], error))
          return blame (protocol, &protocol->sides[i], error);

      if (MIN (durations[BASELINE], durations[CANDIDATE]) >= plan->slot_time)
        {
          record->n_repeats = n_repeats;
          return TRUE;
        }
      if (2 * MAX (durations[BASELINE], durations[CANDIDATE])
          > MAX (LONGEST_REPEATED_SLOT, 4 * plan->slot_time))
        {
          record->calibration = TARE_CALIBRATION_LOPSIDED;
          return TRUE;
        }
    }
  record->calibration = TARE_CALIBRATION_TOO_QUICK;
  return TRUE;
}

static gboolean
measure_slot (const Protocol *protocol, const TareMeasuredSide *side, guint order, GError **error)
{
  g_autoptr (TareResultSet) slot = tare_measured_side_run (side, protocol->record.n_repeats, error);

  if (slot == NULL)
    return FALSE;
  tare_slot_place (slot, order, tare_process_get_duration (side->process));
  return tare_merge_add (side->slots, slot, error);
}

static gboolean
measure (Protocol *protocol, GError **error)
{
  TareProgress *progress = &protocol->progress;
  gint64 start = g_get_monotonic_time ();

  /* Without calibration, one sample a side shows the change, and no method takes it for a verdict. */
  progress->n_slots = protocol->record.calibration == TARE_CALIBRATION_DONE
                          ? protocol->plan->n_batches * TARE_SLOTS_PER_BATCH
                          : 2;

  double pair_time = protocol->record.n_repeats
                     * (protocol->sides[BASELINE].rehearsed_time + protocol->sides[CANDIDATE].rehearsed_time);

  progress->expected_end = start + (gint64) (pair_time / 1e3 * progress->n_slots / 2);
  tare_machine_describe_load (protocol->record.machine, "load");
  for (guint done = 0; done < progress->n_slots; done++)
    {
      const TareMeasuredSide *side =
          &protocol->sides[TARE_BATCH_ORDER[done % TARE_SLOTS_PER_BATCH] == 'A' ? BASELINE : CANDIDATE];

      /* After whole pairs, both sides weigh the same in the estimate. */
      if (done > 0 && done % 2 == 0)
        progress->expected_end = start + (g_get_monotonic_time () - start) / done * progress->n_slots;
      progress->n_slots_done = done;
      enter_stage (protocol, TARE_STAGE_MEASURING);
      if (!measure_slot (protocol, side, done + 1, error))
        return blame (protocol, side, error);
    }
  progress->n_slots_done = progress->n_slots;
  tare_machine_describe_load (protocol->record.machine, "load-after");
  return TRUE;
}

gboolean
tare_protocol_run (const TarePlan *plan, const TareProtocolContext *context, TareResultSet **baseline,
                   TareResultSet **candidate, GError **error)
{
  g_autoptr (TareEnvironment) machine = tare_environment_new ();
  Protocol protocol = {
    .plan = plan,
    .context = context,
    .record = { .plan = plan, .machine = machine, .start = g_get_real_time (), .seed = g_random_int (), .n_repeats = 1, },
  };

  tare_machine_describe (machine);

  gboolean is_complete = prepare (&protocol, error) && check (&protocol, error)
                         && on_both_sides (&protocol, TARE_STAGE_WARMING_UP, warm_up, error)
                         && (plan->results != NULL || calibrate (&protocol, error))
                         && measure (&protocol, error) && check (&protocol, error);

  if (is_complete)
    tare_record_finish (&protocol.record, &protocol.sides[BASELINE], &protocol.sides[CANDIDATE], baseline,
                        candidate);

  enter_stage (&protocol, TARE_STAGE_CLEANING_UP);
  tare_measured_side_clear (&protocol.sides[CANDIDATE]);
  tare_measured_side_clear (&protocol.sides[BASELINE]);
  g_clear_pointer (&protocol.worktree, tare_worktree_remove);
  return is_complete;
}
