/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/side.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "formats/read.h"
#include "measure/process/words.h"
#include "measure/slot.h"

gboolean
tare_measured_side_init (TareMeasuredSide *side, GError **error)
{
  side->facts = tare_environment_new ();
  side->slots = tare_merge_new ();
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

TareResultSet *
tare_measured_side_run (const TareMeasuredSide *side, guint n_repeats, GError **error)
{
  const TarePlan *plan = side->plan;
  const TareCommand command = {
    .title = side->command,
    .words = (const char *const *) side->words,
    .folder = side->folder,
    .n_repeats = n_repeats,
    .timeout = plan->timeout,
    .keeps_output = tare_plan_reads_output (plan),
    .finds_processor = plan->has_diagnostics,
  };

  if ((side->results != NULL && !tare_results_file_clear (side->results, error))
      || !tare_process_run (side->process, &command, side->cancellable, error))
    return NULL;

  /* Both sides use one name, so that they meet in one row. */
  g_autofree char *name = g_utf8_make_valid (plan->arms[TARE_ARM_CANDIDATE].command, -1);
  const GArray *laps = side->process->laps;
  TareResultSet *slot = plan->results != NULL ? read_slot (side, error) : tare_slot_new_timed (name, laps);

  if (slot != NULL && plan->has_diagnostics)
    tare_slot_add_diagnostics (slot, name, laps);
  return slot;
}
