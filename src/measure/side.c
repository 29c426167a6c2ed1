/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/side.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "formats/read.h"
#include "measure/filter.h"
#include "measure/process/profilers.h"
#include "measure/process/words.h"
#include "measure/slot.h"

gboolean
tare_measured_side_init (TareMeasuredSide *side, GError **error)
{
  side->facts = tare_environment_new ();
  side->slots = tare_merge_new ();
  tare_conduct_init (&side->conduct);
  side->words = tare_words_split (side->command, side->plan->use_shell, error);
  return side->words != NULL;
}

void
tare_measured_side_clear (TareMeasuredSide *side)
{
  g_clear_pointer (&side->words, g_strfreev);
  g_clear_pointer (&side->results, tare_results_file_release);
  g_clear_pointer (&side->worktree, tare_worktree_remove);
  g_clear_pointer (&side->facts, tare_environment_free);
  g_clear_pointer (&side->slots, tare_merge_free);
  tare_conduct_clear (&side->conduct);
}

gboolean
tare_measured_side_select (TareMeasuredSide *side, const TareResultSet *example, const GPtrArray *benchmarks,
                           GError **error)
{
  g_auto (GStrv) words = tare_words_split (side->command, side->plan->use_shell, error);
  g_autofree char *filter = tare_filter_spell (
      example != NULL ? tare_harness_identify (example) : TARE_HARNESS_OTHER, side->command, benchmarks);

  if (words == NULL)
    return FALSE;
  g_strfreev (side->words);
  side->words = tare_filter_insert ((const char *const *) words, filter);
  return TRUE;
}

gboolean
tare_measured_side_run_script (const TareMeasuredSide *side, const char *script, double timeout,
                               GError **error)
{
  g_auto (GStrv) words = tare_words_split (script, TRUE, error);
  const TareCommand command = { script,         (const char *const *) words, side->folder, side->id,
                                .n_repeats = 1, .timeout = timeout };

  if (words == NULL || !tare_process_run (side->process, &command, side->cancellable, error))
    return FALSE;
  tare_process_forget_tail (side->process);
  return TRUE;
}

void
tare_measured_side_suggest_building (const TareMeasuredSide *side, GError **error)
{
  if (error == NULL || side->worktree == NULL || side->plan->build != NULL
      || !tare_process_lacked_program (side->process))
    return;

  g_autoptr (GError) cause = g_steal_pointer (error);

  g_set_error (error, cause->domain, cause->code, "%s %s", cause->message,
               _ ("The revision is checked out afresh, without untracked files, so it may need a build "
                  "command (--build)."));
}

static gboolean
check_results_exist (const TareMeasuredSide *side, GError **error)
{
  if (side->results == NULL && side->process->output->len == 0)
    g_set_error (
        error, TARE_ERROR, TARE_ERROR_COMMAND,
        _ ("“%s” printed nothing on its standard output. Have it print its results, or name the file "
           "that it writes."),
        side->command);
  else if (side->results != NULL && !g_file_test (side->results->path, G_FILE_TEST_EXISTS))
    g_set_error (
        error, TARE_ERROR, TARE_ERROR_COMMAND,
        _ ("“%s” did not write %s. Every execution must write it anew, since older results are never "
           "read."),
        side->command, side->plan->results);
  else
    return TRUE;
  return FALSE;
}

static TareReading *
read_results (const TareMeasuredSide *side, GError **error)
{
  const TareReadContext context = { side->plan->read_options, side->cancellable };
  const GString *output = side->process->output;

  if (!check_results_exist (side, error))
    return NULL;

  /* The name is that of a plain list of numbers, so it is the same in every locale. */
  TareReading *reading = side->results != NULL
                             ? tare_read_path (side->results->path, &context, error)
                             : tare_read_data (output->str, output->len, "output", &context, error);

  if (reading == NULL)
    /* Translators: %s is a command. The cause follows, so keep the space at the end. */
    g_prefix_error (error, _ ("The results of “%s” cannot be read. "), side->command);
  return reading;
}

static TareResultSet *
read_slot (const TareMeasuredSide *side, GError **error)
{
  g_autoptr (TareReading) reading = read_results (side, error);

  if (reading == NULL)
    return NULL;
  if (reading->sets->len == 1)
    return tare_slot_new_reported (tare_reading_get_set (reading, 0));

  g_set_error (error, TARE_ERROR, TARE_ERROR_AMBIGUOUS,
               _ ("“%s” reports several builds at once. Have each side’s command measure only its own."),
               side->command);
  return NULL;
}

TareCommand
tare_measured_side_describe_command (const TareMeasuredSide *side, guint n_repeats)
{
  return (TareCommand){
    .title = side->command,
    .words = (const char *const *) side->words,
    .folder = side->folder,
    .n_repeats = n_repeats,
    .timeout = side->plan->timeout,
    .keeps_output = tare_plan_reads_output (side->plan),
    .finds_processor = side->plan->has_diagnostics,
    .stamp = side->results != NULL ? side->results->stamp_path : NULL,
  };
}

/* Makes the slot of what @process has just run, and appends its laps to @history. */
static TareResultSet *
make_slot (const TareMeasuredSide *side, const TareProcess *process, GArray *history, GError **error)
{
  const TarePlan *plan = side->plan;

  /* Both sides use one name, so that they meet in one row. */
  g_autofree char *name = g_utf8_make_valid (plan->arms[TARE_ARM_CANDIDATE].command, -1);
  TareResultSet *slot = plan->results != NULL ? read_slot (side, error)
                        : side->conduct.count > 0
                            ? tare_slot_new_counted (name, side->conduct.count, side->timing)
                            : tare_slot_new_timed (name, process->laps, side->timing);

  if (slot == NULL)
    return NULL;
  if (plan->has_diagnostics)
    tare_slot_add_diagnostics (slot, name, process->laps);
  tare_slot_set_duration (slot, tare_process_get_duration (process));
  g_array_append_vals (history, process->laps->data, process->laps->len);
  return slot;
}

static gboolean
run_alone (TareMeasuredSide *side, const TareCommand *command, GError **error)
{
  double count;

  if (side->results != NULL && !tare_results_file_clear (side->results, error))
    return FALSE;

  /* The first execution fills caches and says what is wrong with the command, which needs no Valgrind. */
  if (side->timing->clock != TARE_CLOCK_INSTRUCTIONS || side->conduct.rehearsed->len == 0)
    return tare_process_run (side->process, command, side->cancellable, error);
  if (!tare_count_instructions (side->process, command, &count, side->cancellable, error))
    return FALSE;
  tare_conduct_add_count (&side->conduct, count);
  return TRUE;
}

gboolean
tare_measured_side_rehearse (TareMeasuredSide *side, guint n_repeats, GError **error)
{
  TareCommand command = tare_measured_side_describe_command (side, n_repeats);

  command.is_watched = side->timing->clock == TARE_CLOCK_CPU;
  if (!run_alone (side, &command, error))
    return FALSE;

  g_autoptr (TareResultSet) slot = make_slot (side, side->process, side->conduct.rehearsed, error);

  return slot != NULL;
}

static GPtrArray *
run_in_turns (TareMeasuredSide *const *sides, guint n_sides, guint n_repeats, guint *culprit, GError **error)
{
  g_autoptr (GPtrArray) slots = tare_result_set_array_new ();

  for (*culprit = 0; *culprit < n_sides; ++*culprit)
    {
      TareMeasuredSide *side = sides[*culprit];
      const TareCommand command = tare_measured_side_describe_command (side, n_repeats);
      TareResultSet *slot = run_alone (side, &command, error)
                                ? make_slot (side, side->process, side->conduct.measured, error)
                                : NULL;

      if (slot == NULL)
        return NULL;
      g_ptr_array_add (slots, slot);
    }
  return g_steal_pointer (&slots);
}

/* The command has succeeded on its own, so its partner is the likely cause. */
static void
suspect_sharing (GError **error)
{
  if (error == NULL || !g_error_matches (*error, TARE_ERROR, TARE_ERROR_COMMAND))
    return;

  g_autoptr (GError) cause = g_steal_pointer (error);

  g_set_error (error, cause->domain, cause->code, "%s %s", cause->message,
               _ ("In a duet the sides run at once, so they must not share a file, port or lock."));
}

static GPtrArray *
run_at_once (TareMeasuredSide *const *sides, guint n_sides, guint n_repeats, guint *culprit, GError **error)
{
  g_autoptr (GPtrArray) owned = g_ptr_array_new_with_free_func ((GDestroyNotify) tare_process_free);
  g_autofree TareCommand *commands = g_new (TareCommand, n_sides);

  for (guint i = 0; i < n_sides; i++)
    {
      g_ptr_array_add (owned, tare_process_new ());
      commands[i] = tare_measured_side_describe_command (sides[i], n_repeats);
    }

  TareProcess *const *processes = (TareProcess *const *) owned->pdata;

  if (!tare_processes_run_at_once (processes, commands, n_sides, culprit, sides[0]->cancellable, error))
    {
      /* That is where the output of a failure is looked for. */
      TareProcess *shared = sides[0]->process, former = *shared;

      *shared = *processes[*culprit];
      *processes[*culprit] = former;
      suspect_sharing (error);
      return NULL;
    }

  GPtrArray *slots = tare_result_set_array_new ();

  for (guint i = 0; i < n_sides; i++)
    g_ptr_array_add (slots, make_slot (sides[i], processes[i], sides[i]->conduct.measured, NULL));
  return slots;
}

GPtrArray *
tare_measured_sides_run (TareMeasuredSide *const *sides, guint n_sides, guint n_repeats,
                         const TareMeasuredSide **culprit, GError **error)
{
  guint index;
  GPtrArray *slots = sides[0]->timing->is_duet ? run_at_once (sides, n_sides, n_repeats, &index, error)
                                               : run_in_turns (sides, n_sides, n_repeats, &index, error);

  if (slots == NULL)
    *culprit = sides[index];
  return slots;
}
