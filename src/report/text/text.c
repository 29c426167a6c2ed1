/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "base/terminal.h"
#include "report/renderers.h"
#include "report/text/text-style.h"
#include "report/text/text-table.h"
#include "wording/headline.h"
#include "wording/noise.h"
#include "wording/notes.h"
#include "wording/privacy.h"
#include "wording/set.h"

#define TITLE_GAP 2

/* More rows scroll the headline out of sight, so it is said again at the end. */
#define SCREENFUL_OF_ROWS 15

/* Appends a line of the report's head, where texts hang from titles in one column. */
static void
append_titled (GString *out, const char *title, const char *text, TareStyle style,
               const TareReportOptions *options)
{
  const char *const titles[] = { tare_side_get_title (TARE_SIDE_BASELINE),
                                 tare_side_get_title (TARE_SIDE_CANDIDATE),
                                 _ ("Source"),
                                 _ ("Counts"),
                                 _ ("Evidence"),
                                 _ ("Note") };
  g_autofree char *filtered = tare_privacy_filter (text, options->private_facts);
  g_autoptr (GString) prefix = g_string_new (NULL);
  guint width = 0;

  for (guint i = 0; i < G_N_ELEMENTS (titles); i++)
    width = MAX (width, tare_terminal_measure (titles[i]));
  tare_terminal_append_padded (prefix, title, width + TITLE_GAP, FALSE);
  tare_text_append_titled (out, prefix->str, filtered, style, options);
}

static void
append_sides (GString *out, const TareComparison *comparison, const TareReportOptions *options)
{
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (comparison->sets[side] != NULL)
      {
        const TareResultSet *above =
            side == TARE_SIDE_CANDIDATE ? comparison->sets[TARE_SIDE_BASELINE] : NULL;
        g_autofree char *description = tare_result_set_describe_after (comparison->sets[side], above);

        append_titled (out, tare_comparison_get_side_title (comparison, side), description,
                       tare_text_style_for_side (side), options);
      }
}

static void
append_totals (GString *out, const TareComparison *comparison, const TareReportOptions *options)
{
  g_autofree char *counts = tare_comparison_describe_counts (comparison);
  g_autofree char *overall = tare_comparison_describe_overall (comparison);

  if (counts != NULL)
    append_titled (out, _ ("Counts"), counts, TARE_STYLE_DIM, options);
  if (overall != NULL)
    append_titled (out, "", overall, TARE_STYLE_PLAIN, options);
}

static void
append_caveats (GString *out, const TareComparison *comparison, const TareReportOptions *options)
{
  for (TareEvidence level = TARE_EVIDENCE_SINGLE_RUN; level <= TARE_EVIDENCE_EXACT; level++)
    {
      g_autofree char *explanation = tare_comparison_explain_evidence (comparison, level);

      if (explanation != NULL)
        append_titled (out, _ ("Evidence"), explanation, TARE_STYLE_DIM, options);
    }

  for (guint i = 0; i < tare_notes_count (comparison->notes); i++)
    {
      g_autofree char *note =
          tare_note_describe (&g_array_index (comparison->notes, TareNote, i), comparison, NULL);

      append_titled (out, _ ("Note"), note, TARE_STYLE_DOUBTFUL, options);
    }
}

static void
append_hidden_count (GString *out, guint count, const TareReportOptions *options)
{
  g_autofree char *sentence =
      g_strdup_printf (ngettext ("%'u extra metric is hidden; --all-metrics shows it.",
                                 "%'u extra metrics are hidden; --all-metrics shows them.", count),
                       count);

  g_string_append_c (out, '\n');
  tare_text_append_paragraph (out, "", sentence, TARE_STYLE_DIM, options);
}

void
tare_render_text (GString *out, const TareComparison *comparison, const TareReportOptions *options)
{
  g_autoptr (GArray) sections = tare_sections_new (comparison, options);
  TareStyle style = tare_text_style_for_tone (tare_comparison_get_tone (comparison));
  g_autofree char *headline = tare_comparison_describe_headline (comparison);
  g_autofree char *noise =
      tare_comparison_is_self_check (comparison) ? tare_noise_describe (comparison) : NULL;

  tare_text_append_paragraph (out, "", headline, style, options);
  if (noise != NULL)
    tare_text_append_paragraph (out, "", noise, TARE_STYLE_STRONG, options);
  g_string_append_c (out, '\n');
  append_sides (out, comparison, options);
  append_totals (out, comparison, options);
  append_caveats (out, comparison, options);
  tare_text_append_tables (out, comparison, sections, options);
  if (comparison->n_hidden_extra > 0 && !options->changes_only)
    append_hidden_count (out, comparison->n_hidden_extra, options);
  if (tare_sections_count_rows (sections) > SCREENFUL_OF_ROWS)
    {
      g_string_append_c (out, '\n');
      tare_text_append_paragraph (out, "", headline, style, options);
    }
}
