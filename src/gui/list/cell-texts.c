/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/cell-texts.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/join.h"
#include "base/terminal.h"
#include "wording/certainty.h"
#include "wording/evidence.h"
#include "wording/headings.h"
#include "wording/names.h"
#include "wording/notes.h"
#include "wording/numbers.h"
#include "wording/reason.h"
#include "wording/row.h"

#define NO_BREAK_SPACE "\u00a0"

static char *
format_levels (const TareRow *row)
{
  gboolean is_one_sided = row->series[TARE_SIDE_BASELINE] == NULL || row->series[TARE_SIDE_CANDIDATE] == NULL;
  TareSide side = row->series[TARE_SIDE_CANDIDATE] != NULL ? TARE_SIDE_CANDIDATE : TARE_SIDE_BASELINE;
  g_autofree char *summary = is_one_sided && row->verdict != TARE_VERDICT_NONE && !tare_row_fails_budget (row)
                                 ? tare_row_format_level (row, side)
                                 : tare_row_summarize_briefly (row);

  return tare_join (TARE_PART_SEPARATOR, tare_row_get_telling_metric (row), summary,
                    tare_row_get_control_doubt (row));
}

/* Returns @text, which it takes, so that lines break only between its parts. */
static char *
bind_parts (char *text)
{
  GString *bound = g_string_new (text);

  g_free (text);
  g_string_replace (bound, " ", NO_BREAK_SPACE, 0);
  g_string_replace (bound, "·" NO_BREAK_SPACE, "· ", 0);
  return g_string_free (bound, FALSE);
}

/* The smaller line below the change. Where the figures leave the verdict open, it has that. */
static char *
format_difference (const TareRow *row)
{
  if (isfinite (row->shown.change) && row->verdict != TARE_VERDICT_INCONCLUSIVE)
    return tare_row_format_difference (row);
  if (tare_row_has_verdict_title (row))
    return g_strdup (tare_row_get_verdict_title (row));

  g_autofree char *share = tare_format_share (row->budget.used);

  /* Translators: %s is a percentage. */
  return isnan (row->budget.used) ? NULL : g_strdup_printf (_ ("%s of budget"), share);
}

char *
tare_list_cell_format (TareListCell cell, const TareRow *row)
{
  switch (cell)
    {
    case TARE_CELL_SYMBOL:
      return g_strdup (tare_row_get_symbol (row));
    case TARE_CELL_LEVELS:
      return bind_parts (format_levels (row));
    case TARE_CELL_EXACT:
      return row->evidence == TARE_EVIDENCE_EXACT ? g_strdup (tare_evidence_get_title (row->evidence)) : NULL;
    case TARE_CELL_FIGURE:
      return row->verdict != TARE_VERDICT_NONE
                 ? tare_row_format_change (row)
                 : tare_format_value (row->level[TARE_SIDE_CANDIDATE], row->unit);
    case TARE_CELL_DIFFERENCE:
      return format_difference (row);
    default:
      return NULL;
    }
}

static char *
explain_verdict (const TareRow *row)
{
  g_autofree char *reason = tare_row_describe_reason (row);

  return tare_join ("\n", tare_row_has_verdict_title (row) ? tare_row_get_verdict_title (row) : NULL, reason,
                    row->evidence == TARE_EVIDENCE_SINGLE_RUN ? tare_evidence_get_explanation (row->evidence)
                                                              : NULL);
}

static char *
explain_levels (const TareRow *row)
{
  g_autofree char *levels = format_levels (row);
  g_autofree char *explanation = tare_row_explain_levels (row);

  return tare_join ("\n", levels, explanation);
}

static char *
explain_notes (const TareRow *row, const TareComparison *comparison)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < tare_notes_count (row->notes); i++)
    g_ptr_array_add (notes, tare_note_describe (&g_array_index (row->notes, TareNote, i), comparison, row));
  return tare_join_array ("\n", (const char **) notes->pdata, notes->len);
}

char *
tare_list_cell_explain (TareListCell cell, const TareLine *line, const TareComparison *comparison)
{
  const TareRow *row = line->row;

  switch (cell)
    {
    case TARE_CELL_NAME:
      return g_strdup (row->name);
    case TARE_CELL_FOLD:
      return g_strdup (tare_line_explain_fold (line));
    case TARE_CELL_SYMBOL:
      return explain_verdict (row);
    case TARE_CELL_EXACT:
      return g_strdup (tare_evidence_get_explanation (row->evidence));
    case TARE_CELL_LEVELS:
    case TARE_CELL_DIFFERENCE:
      return explain_levels (row);
    case TARE_CELL_NOTES:
      return explain_notes (row, comparison);
    case TARE_CELL_FIGURE:
      return tare_row_explain_change (row);
    default:
      return NULL;
    }
}
