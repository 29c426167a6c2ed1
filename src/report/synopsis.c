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
advise (TareSynopsis *synopsis)
{
  const TareReportOptions *options = synopsis->options;

  if (tare_report_can_show_command (options->search_command, options))
    synopsis->search_command = options->search_command;
  if (tare_report_can_show_command (options->rerun_command, options))
    {
      synopsis->command = options->rerun_command;
      synopsis->next_step = tare_describe_rerun (options->rerun_seconds);
      return;
    }
  if (tare_report_can_show_command (options->profile_command, options))
    {
      synopsis->command = options->profile_command;
      synopsis->next_step =
          g_strdup (_ ("Find the cause, or accept it in tare.ini. This names the function:"));
      return;
    }
  if (synopsis->comparison->sets[TARE_SIDE_BASELINE] != NULL && synopsis->noise == NULL)
    synopsis->next_step = tare_comparison_describe_next_step (synopsis->comparison);
  if (synopsis->next_step == NULL && options->rank_command != NULL && options->format == TARE_REPORT_TEXT
      && tare_result_set_has_variants (synopsis->comparison->sets[TARE_SIDE_CANDIDATE],
                                       synopsis->comparison->policy))
    {
      synopsis->command = options->rank_command;
      synopsis->next_step = g_strdup (tare_get_ranking_offer ());
    }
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
  g_free (synopsis->next_step);
  g_free (synopsis);
}
