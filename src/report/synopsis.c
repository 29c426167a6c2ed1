/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/synopsis.h"

#include <glib/gi18n.h>
#include <string.h>

#include "profile/recorded.h"
#include "rank/variants.h"
#include "wording/advice.h"
#include "wording/evidence.h"
#include "wording/gate.h"
#include "wording/headline.h"
#include "wording/method.h"
#include "wording/noise.h"
#include "wording/notes.h"
#include "wording/privacy.h"
#include "wording/ranking.h"
#include "wording/remarks.h"

/* In bytes. A shorter prefix costs more to explain than to repeat. */
#define SHORTEST_PREFIX 12
#define LONGEST_PREFIX 200

static void
judge_gate (TareSynopsis *synopsis)
{
  TareGate gate = synopsis->options->gate;
  g_auto (GStrv) failures = tare_gate_list_failures (gate, synopsis->comparison);
  gboolean passes = *failures == NULL;

  synopsis->tone = passes ? TARE_TONE_GREEN : TARE_TONE_RED;
  synopsis->gate_title = tare_gate_get_title (passes);
  synopsis->gate_reason = tare_gate_describe_outcome (gate, failures);
}

static gboolean
have_same_unpaired_runs (const TareRow *a, const TareRow *b)
{
  return !a->is_over_pairs && !b->is_over_pairs
         && a->summary[TARE_SIDE_BASELINE].n_runs == b->summary[TARE_SIDE_BASELINE].n_runs
         && a->summary[TARE_SIDE_CANDIDATE].n_runs == b->summary[TARE_SIDE_CANDIDATE].n_runs;
}

static char *
find_shared_basis (const TareComparison *comparison)
{
  g_autofree char *shared = NULL;
  const TareRow *described = NULL;

  for (const TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    {
      /* Exact values say nothing of their runs, since one is enough. */
      if (row->evidence == TARE_EVIDENCE_NONE || row->evidence == TARE_EVIDENCE_EXACT)
        continue;
      if (described != NULL && have_same_unpaired_runs (described, row))
        continue;

      g_autofree char *basis = tare_row_describe_evidence (row);

      described = row;
      if (shared == NULL)
        shared = g_steal_pointer (&basis);
      else if (!g_str_equal (shared, basis))
        return NULL;
    }
  return g_steal_pointer (&shared);
}

static char *
find_shared_prefix (const TareComparison *comparison)
{
  const char *first = comparison->rows[0].name;
  gsize length = LONGEST_PREFIX;
  gboolean has_others = FALSE;

  for (const TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    {
      if (length < SHORTEST_PREFIX || tare_row_has_flag (row, TARE_SERIES_INCIDENTAL_NAME))
        return NULL;
      has_others |= !g_str_equal (row->name, first);
      length = tare_name_measure_shared (first, row->name, length);
    }
  return has_others && length >= SHORTEST_PREFIX ? g_strndup (first, length) : NULL;
}

static void
collect_notes (TareSynopsis *synopsis)
{
  const TareComparison *comparison = synopsis->comparison;

  for (guint i = 0; i < tare_notes_count (comparison->notes); i++)
    {
      const TareNote *note = &g_array_index (comparison->notes, TareNote, i);

      if (!synopsis->options->verbose && !tare_note_calls_for_action (note, NULL))
        continue;

      g_autofree char *sentence = tare_note_describe (note, comparison, NULL);

      g_ptr_array_add (synopsis->notes, tare_privacy_filter (sentence, synopsis->options->private_facts));
    }
}

static void
clear_step (gpointer step)
{
  g_free (((TareNextStep *) step)->sentence);
}

static void
add_step (TareSynopsis *synopsis, const char *sentence, const char *command)
{
  if (sentence != NULL && (command == NULL || tare_report_can_show_command (command, synopsis->options)))
    g_array_append_vals (synopsis->steps, &(TareNextStep){ g_strdup (sentence), command }, 1);
}

static void
advise (TareSynopsis *synopsis)
{
  const TareComparison *comparison = synopsis->comparison;
  const TareReportOptions *options = synopsis->options;
  gboolean is_text = options->format == TARE_REPORT_TEXT;

  if (is_text && options->reopen_command != NULL)
    add_step (synopsis, _ ("This code has been measured in pairs already. This shows what came of it:"),
              options->reopen_command);
  if (options->profile_command != NULL)
    add_step (synopsis, _ ("Find the cause, or accept it in tare.ini. This names the function:"),
              options->profile_command);
  if (options->rerun_command != NULL)
    {
      g_autofree char *sentence = tare_describe_rerun (options->rerun_seconds);

      add_step (synopsis, sentence, options->rerun_command);
    }
  if (synopsis->steps->len == 0 && comparison->sets[TARE_SIDE_BASELINE] != NULL && synopsis->noise == NULL)
    {
      g_autofree char *sentence = tare_comparison_describe_next_step (comparison);

      add_step (synopsis, sentence, NULL);
    }
  if (is_text && options->search_command != NULL)
    add_step (synopsis, _ ("This names the commit:"), options->search_command);
  if (is_text && synopsis->steps->len == 0 && options->rank_command != NULL
      && tare_result_set_has_variants (comparison->sets[TARE_SIDE_CANDIDATE], comparison->policy))
    add_step (synopsis, tare_get_ranking_offer (), options->rank_command);
}

static void
explain (TareSynopsis *synopsis)
{
  g_autoptr (GError) error = NULL;

  synopsis->explanation = tare_comparison_explain (synopsis->comparison, &error);
  if (error != NULL)
    g_ptr_array_add (synopsis->notes, tare_privacy_filter (error->message, synopsis->options->private_facts));
}

TareSynopsis *
tare_synopsis_new (const TareComparison *comparison, const TareReportOptions *options)
{
  TareSynopsis *synopsis = g_new0 (TareSynopsis, 1);

  synopsis->comparison = comparison;
  synopsis->options = options;
  synopsis->sections = tare_sections_new (comparison, options);
  synopsis->tone = tare_comparison_get_tone (comparison);
  synopsis->noise = tare_comparison_is_self_check (comparison) ? tare_noise_describe (comparison) : NULL;
  synopsis->basis = find_shared_basis (comparison);
  synopsis->method = tare_comparison_summarize_method (comparison, synopsis->basis);
  synopsis->prefix = find_shared_prefix (comparison);
  synopsis->short_names = tare_short_names_new (comparison);
  synopsis->notes = g_ptr_array_new_with_free_func (g_free);
  synopsis->steps = g_array_new (FALSE, FALSE, sizeof (TareNextStep));
  g_array_set_clear_func (synopsis->steps, clear_step);
  if (options->gate != 0)
    judge_gate (synopsis);
  collect_notes (synopsis);
  if (tare_comparison_has_profiles (comparison))
    explain (synopsis);
  advise (synopsis);
  return synopsis;
}

void
tare_synopsis_free (TareSynopsis *synopsis)
{
  g_array_unref (synopsis->sections);
  g_free (synopsis->gate_reason);
  g_free (synopsis->noise);
  g_free (synopsis->basis);
  g_free (synopsis->method);
  g_free (synopsis->prefix);
  g_hash_table_unref (synopsis->short_names);
  g_ptr_array_unref (synopsis->notes);
  g_clear_pointer (&synopsis->explanation, tare_explanation_unref);
  g_array_unref (synopsis->steps);
  g_free (synopsis);
}
