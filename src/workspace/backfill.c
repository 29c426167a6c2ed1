/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/backfill.h"

#include <math.h>

#include "base/error.h"
#include "base/hash.h"
#include "measure/bisect/builds.h"
#include "measure/bisect/commits.h"
#include "measure/machine.h"
#include "measure/record.h"
#include "model/commit.h"
#include "model/recording.h"
#include "store/history.h"
#include "store/imports.h"
#include "vcs/checkout.h"
#include "workspace/experiment.h"
#include "workspace/stamper.h"

/* A run of a timed command has this many executions, or as many as fit in this many ns. */
#define MOST_EXECUTIONS 10
#define RUN_TIME 1e9

typedef struct
{
  const TareWorkspace *workspace;
  const TareBackfillRequest *request;
  TareCommitLister lister;
  TareBuilds *builds;
  TareEnvironment *facts; /* that all runs share */
  guint64 setup;          /* a digest of what is run, and where */
  TareBackfillTally *tally;
  char **last_output;
} Backfill;

/* The build is no part of it, so that it can be mended for the commits that were skipped. */
static guint64
digest_setup (const TareBackfillRequest *request, const TareEnvironment *machine)
{
  const TarePlan *plan = request->plan;
  g_autofree char *key = tare_environment_identify_machine (machine);
  guint64 digest = tare_hash_text (1, request->machine != NULL ? request->machine : key);

  digest = tare_hash_text (digest, plan->arms[TARE_ARM_CANDIDATE].command);
  return tare_hash_text (tare_hash_text (digest, plan->results), tare_clock_to_id (plan->clock));
}

/* Stands for the text that a file would have, and so makes a run known to the store. */
static guint64
make_key (const Backfill *backfill, const TareListedCommit *commit)
{
  return tare_hash_text (backfill->setup, commit->id);
}

static GHashTable *
list_stored_keys (TareStore *store, GError **error)
{
  g_autoptr (GPtrArray) entries = tare_store_list (store, error);
  g_autoptr (GPtrArray) sets = entries != NULL ? tare_store_list_recordings (store, entries, error) : NULL;

  if (sets == NULL)
    return NULL;

  GHashTable *keys = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);

  for (guint i = 0; i < sets->len; i++)
    {
      const GPtrArray *recordings = sets->pdata[i];

      for (guint j = 0; j < recordings->len; j++)
        g_hash_table_add (keys, g_memdup2 (&((TareRecording *) recordings->pdata[j])->key, sizeof (guint64)));
    }
  return keys;
}

/* Counting starts at the older end, so that a branch that has grown gives the same commits again. */
static GPtrArray *
choose_commits (const Backfill *backfill, GArray *commits, GHashTable *stored_keys)
{
  GPtrArray *chosen = g_ptr_array_new ();

  for (guint i = 0; i < commits->len; i++)
    {
      TareListedCommit *commit = &g_array_index (commits, TareListedCommit, i);

      if ((i + 1) % backfill->request->every != 0 && i + 1 < commits->len)
        continue;
      backfill->tally->n_commits++;
      if (g_hash_table_contains (stored_keys, &(guint64){ make_key (backfill, commit) }))
        backfill->tally->n_known++;
      else
        g_ptr_array_add (chosen, commit);
    }
  return chosen;
}

static void
enter_state (const Backfill *backfill, TareListedCommit *commit, TareCommitState state)
{
  commit->state = state;
  if (backfill->request->report_progress != NULL)
    backfill->request->report_progress (commit, backfill->tally, backfill->request->user_data);
}

static TareResultSet *
measure (const Backfill *backfill, TareListedCommit *commit, GError **error)
{
  const TarePlan *plan = backfill->request->plan;

  enter_state (backfill, commit, TARE_COMMIT_BUILDING);
  if (!tare_builds_prepare (backfill->builds, commit->id, error))
    return NULL;
  enter_state (backfill, commit, TARE_COMMIT_MEASURING);

  /* A harness warms itself up. */
  double duration =
      plan->results == NULL ? tare_builds_warm_up (backfill->builds, commit->id, error) : RUN_TIME;

  if (isnan (duration))
    return NULL;

  guint n_repeats =
      plan->clock == TARE_CLOCK_INSTRUCTIONS ? 1 : (guint) CLAMP (RUN_TIME / duration, 1, MOST_EXECUTIONS);

  return tare_builds_run (backfill->builds, commit->id, n_repeats, error);
}

static gboolean
store (const Backfill *backfill, const TareListedCommit *commit, TareResultSet *set, GError **error)
{
  g_autoptr (TareEnvironment) reported = g_steal_pointer (&set->environment);
  g_autofree char *label = tare_format_commit (commit->id);
  TareImportOutcome outcome;

  set->environment = tare_environment_new ();
  tare_environment_set (set->environment, TARE_FACT_COMMIT, commit->id);
  tare_environment_complete (set->environment, backfill->facts);
  tare_environment_complete (set->environment, reported);
  tare_result_set_set_label (set, label);
  set->date = commit->date;
  if (set->format == NULL)
    set->format = g_strdup (TARE_FORMAT_MEASURE);

  TareRecording *recording = tare_recording_new (set);

  recording->source = recording->key = make_key (backfill, commit);
  tare_result_set_take_recording (set, recording);
  return tare_store_import (backfill->workspace->store, set, NULL, FALSE, &outcome, error);
}

static gboolean
fill_in (const Backfill *backfill, TareListedCommit *commit, GError **error)
{
  g_autoptr (GError) problem = NULL;
  g_autoptr (TareResultSet) set = measure (backfill, commit, &problem);

  if (set == NULL && g_cancellable_set_error_if_cancelled (backfill->lister.cancellable, error))
    return FALSE;
  if (set == NULL)
    {
      g_free (*backfill->last_output);
      *backfill->last_output = tare_process_copy_last_lines (backfill->lister.process);
      commit->problem = g_string_chunk_insert_const (backfill->lister.strings, problem->message);
      backfill->tally->n_skipped++;
    }
  else if (store (backfill, commit, set, error))
    backfill->tally->n_stored++;
  else
    return FALSE;
  enter_state (backfill, commit, set != NULL ? TARE_COMMIT_GOOD : TARE_COMMIT_SKIPPED);
  return TRUE;
}

static void
describe_runs (Backfill *backfill, const char *range_branch)
{
  const TareBackfillRequest *request = backfill->request;
  g_autoptr (TareCheckout) checkout = tare_checkout_open (request->plan->folder);
  g_autoptr (TareEnvironment) machine = tare_environment_new ();

  tare_environment_set (backfill->facts, TARE_FACT_BRANCH, checkout != NULL ? checkout->branch : NULL);
  tare_environment_set (backfill->facts, TARE_FACT_BRANCH, range_branch);
  tare_environment_set (backfill->facts, TARE_FACT_BRANCH, request->branch);
  tare_environment_set (backfill->facts, TARE_FACT_UNCOMMITTED, "no");
  tare_environment_set (backfill->facts, TARE_FACT_MACHINE, request->machine);
  tare_environment_set (backfill->facts, TARE_FACT_BACKFILL, "yes");
  tare_record_commands (backfill->facts, request->plan, request->plan->arms[TARE_ARM_CANDIDATE].command,
                        request->plan->clock);
  tare_machine_describe (machine);
  backfill->setup = digest_setup (request, machine);

  /* A harness's results keep the machine that they name themselves, as they do when they are imported. With
   * more facts they would start another line of the history. */
  if (request->plan->results == NULL)
    tare_environment_complete (backfill->facts, machine);
}

static gboolean
fill_in_range (Backfill *backfill, GError **error)
{
  g_autofree char *branch = NULL;
  g_autoptr (GArray) commits =
      tare_commits_list_range (&backfill->lister, backfill->request->range, &branch, error);
  g_autoptr (GHashTable) keys = commits != NULL ? list_stored_keys (backfill->workspace->store, error) : NULL;

  if (keys == NULL)
    return FALSE;
  describe_runs (backfill, branch);

  g_autoptr (GPtrArray) left = choose_commits (backfill, commits, keys);

  while (left->len > 0)
    if (!fill_in (backfill, g_ptr_array_steal_index_fast (left, g_random_int_range (0, (gint32) left->len)),
                  error))
      return FALSE;
  return TRUE;
}

gboolean
tare_backfill (const TareWorkspace *workspace, const TareBackfillRequest *request, GCancellable *cancellable,
               TareBackfillTally *tally, char **last_output, GError **error)
{
  const TareClaims claims = { .branch = request->branch, .machine = request->machine };

  *tally = (TareBackfillTally){ 0 };
  *last_output = NULL;
  if (!tare_experiment_check_possible (error) || !tare_claims_check (&claims, error))
    return FALSE;

  g_autoptr (GStringChunk) strings = g_string_chunk_new (4096);
  g_autoptr (TareProcess) process = tare_process_new ();
  g_autoptr (TareBuilds) builds = tare_builds_new (request->plan, 1, process, cancellable, error);
  g_autoptr (TareEnvironment) facts = tare_environment_new ();
  Backfill backfill = {
    workspace,
    request,
    { request->plan->folder, strings, process, cancellable },
    builds,
    facts,
    .tally = tally,
    .last_output = last_output,
  };

  return builds != NULL && fill_in_range (&backfill, error);
}
