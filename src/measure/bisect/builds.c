/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/bisect/builds.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/error.h"
#include "measure/path-lock.h"
#include "measure/process/words.h"

/* It takes several to tell whether a command waits, or how long a brief one takes once it is warm. */
#define TIMED_WARM_UPS 3

struct TareBuilds
{
  TareMeasuredSide blank; /* what all sides borrow */
  TareTiming timing;
  GQueue sides; /* TareMeasuredSide, the one needed last first */
  guint max_kept;
  const TareResultSet *example; /* these two say what {filter} stands for */
  GPtrArray *benchmarks;
  TarePathLock *results_lock;
};

static void
free_side (TareMeasuredSide *side)
{
  tare_measured_side_clear (side);
  g_free (side);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareMeasuredSide, free_side)

static gboolean
lock_results (TareBuilds *builds, GError **error)
{
  g_autofree char *path = g_canonicalize_filename (builds->blank.plan->results, NULL);

  builds->results_lock = tare_path_lock_take (path, error);
  if (builds->results_lock != NULL)
    g_free (tare_results_file_recover (path));
  return builds->results_lock != NULL;
}

TareBuilds *
tare_builds_new (const TarePlan *plan, guint max_kept, TareProcess *process, GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (TareBuilds) builds = g_new0 (TareBuilds, 1);
  const char *command = plan->arms[TARE_ARM_CANDIDATE].command;
  g_auto (GStrv) words = tare_words_split (command, plan->use_shell, error);

  builds->timing.clock = plan->clock;
  builds->max_kept = max_kept;
  builds->blank = (TareMeasuredSide){
    .command = command,
    .plan = plan,
    .timing = &builds->timing,
    .process = process,
    .cancellable = cancellable,
  };
  if (plan->wanted != NULL)
    tare_builds_select (builds, plan->wanted, plan->wanted->series);

  /* A relative path lies in a worktree, which nobody else uses. */
  if (words == NULL
      || (plan->results != NULL && g_path_is_absolute (plan->results) && !lock_results (builds, error)))
    return NULL;
  tare_worktree_discard_abandoned (plan->folder);
  return g_steal_pointer (&builds);
}

void
tare_builds_free (TareBuilds *builds)
{
  g_queue_clear_full (&builds->sides, (GDestroyNotify) free_side);
  g_clear_pointer (&builds->results_lock, tare_path_lock_release);
  g_clear_pointer (&builds->benchmarks, g_ptr_array_unref);
  g_free (builds);
}

void
tare_builds_select (TareBuilds *builds, const TareResultSet *example, GPtrArray *benchmarks)
{
  g_clear_pointer (&builds->benchmarks, g_ptr_array_unref);
  builds->example = example;
  builds->benchmarks = g_ptr_array_ref (benchmarks);
}

static TareMeasuredSide *
find_side (const TareBuilds *builds, const char *commit)
{
  for (const GList *link = builds->sides.head; link != NULL; link = link->next)
    if (g_str_equal (((TareMeasuredSide *) link->data)->worktree->commit, commit))
      return link->data;
  return NULL;
}

gboolean
tare_builds_has (const TareBuilds *builds, const char *commit)
{
  return find_side (builds, commit) != NULL;
}

static TareMeasuredSide *
build (const TareBuilds *builds, const char *commit, GError **error)
{
  g_autoptr (TareMeasuredSide) side = g_memdup2 (&builds->blank, sizeof builds->blank);
  const TarePlan *plan = side->plan;

  if (!tare_measured_side_init (side, error)
      || (side->worktree = tare_worktree_add (plan->folder, commit, side->process, side->cancellable, error))
             == NULL)
    return NULL;
  side->folder = side->worktree->folder;
  if (plan->build != NULL && !tare_measured_side_run_script (side, plan->build, 0, error))
    return NULL;
  return g_steal_pointer (&side);
}

gboolean
tare_builds_prepare (TareBuilds *builds, const char *commit, GError **error)
{
  TareMeasuredSide *side = find_side (builds, commit);

  if (!g_queue_remove (&builds->sides, side))
    {
      if (builds->sides.length == builds->max_kept)
        free_side (g_queue_pop_tail (&builds->sides));
      side = build (builds, commit, error);
    }
  if (side != NULL)
    g_queue_push_head (&builds->sides, side);
  return side != NULL;
}

/* Claims of one path must be released in reverse order, so each lasts for a single run. */
static gboolean
start_run (const TareBuilds *builds, TareMeasuredSide *side, GError **error)
{
  const TarePlan *plan = side->plan;

  if (!tare_measured_side_select (side, builds->example, builds->benchmarks, error))
    return FALSE;
  return plan->results == NULL || tare_plan_reads_output (plan)
         || (side->results = tare_results_file_claim (plan->results, side->folder, error)) != NULL;
}

static void
finish_run (TareMeasuredSide *side, gboolean has_run, GError **error)
{
  g_clear_pointer (&side->results, tare_results_file_release);
  if (has_run)
    tare_process_forget_tail (side->process);
  else
    tare_measured_side_suggest_building (side, error);
}

double
tare_builds_warm_up (TareBuilds *builds, const char *commit, GError **error)
{
  TareMeasuredSide *side = find_side (builds, commit);
  double duration = 0;

  for (int i = 0; i < (side->plan->results == NULL ? TIMED_WARM_UPS : 1); i++)
    {
      gboolean has_run = start_run (builds, side, error) && tare_measured_side_rehearse (side, 1, error);

      finish_run (side, has_run, error);
      if (!has_run)
        return NAN;
      duration = tare_process_get_duration (side->process);
      if (duration >= side->plan->slot_time && builds->timing.clock != TARE_CLOCK_CPU)
        break;
    }
  return duration;
}

const char *
tare_builds_settle_clock (TareBuilds *builds, const char *commit, const char *other)
{
  tare_timing_settle (&builds->timing, &find_side (builds, commit)->conduct,
                      &find_side (builds, other)->conduct);
  return builds->timing.refusal;
}

TareResultSet *
tare_builds_run (TareBuilds *builds, const char *commit, guint n_repeats, GError **error)
{
  TareMeasuredSide *side = find_side (builds, commit);
  const TareMeasuredSide *culprit;
  g_autoptr (GPtrArray) slots =
      start_run (builds, side, error) ? tare_measured_sides_run (&side, 1, n_repeats, &culprit, error) : NULL;

  finish_run (side, slots != NULL, error);
  return slots != NULL ? g_ptr_array_steal_index (slots, 0) : NULL;
}
