/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/sections.h"

#include <glib/gi18n.h>
#include <math.h>

#include "wording/noise.h"
#include "wording/reason.h"

/* Where nothing changed, so few rows are what the reader came to see. */
#define FEW_ROWS 10

static gboolean
is_untold (const TareRow *row)
{
  return tare_notes_find (row->notes, TARE_NOTE_CANNOT_TELL) != NULL && !tare_row_is_led_by_tail (row);
}

static gboolean
is_accepted (const TareRow *row)
{
  return row->is_accepted;
}

static gboolean
meets_budget (const TareRow *row)
{
  return !isnan (row->budget.limit) && row->budget.passes;
}

/* Changes take their tone and symbol from their certainty. */
static const TareSection kinds[] = {
  { N_ ("Regressions"), TARE_TABLE_COMPARED, TARE_VERDICT_REGRESSION, TARE_CERTAINTY_CONFIRMED },
  { N_ ("Failed"), TARE_TABLE_COMPARED, TARE_VERDICT_FAILED, .tone = TARE_TONE_RED,
    .holds = tare_row_is_failed },
  { N_ ("Likely regressions"), TARE_TABLE_COMPARED, TARE_VERDICT_REGRESSION, TARE_CERTAINTY_LIKELY },
  { N_ ("Over budget"), TARE_TABLE_BUDGETS, TARE_VERDICT_REGRESSION, .tone = TARE_TONE_RED,
    .holds = tare_row_fails_budget },
  { N_ ("Worse tails"), TARE_TABLE_COMPARED, TARE_VERDICT_NONE, .tone = TARE_TONE_AMBER,
    .holds = tare_row_hides_worse_tail, .symbol = TARE_WORSE_TAIL_SYMBOL },
  { N_ ("Possible regressions"), TARE_TABLE_COMPARED, TARE_VERDICT_REGRESSION, TARE_CERTAINTY_POSSIBLE },
  { N_ ("Accepted regressions"), TARE_TABLE_COMPARED, TARE_VERDICT_REGRESSION, .tone = TARE_TONE_GREY,
    .holds = is_accepted, .symbol = TARE_ACCEPTED_SYMBOL },
  { N_ ("Improvements"), TARE_TABLE_COMPARED, TARE_VERDICT_IMPROVEMENT, TARE_CERTAINTY_CONFIRMED },
  { N_ ("Likely improvements"), TARE_TABLE_COMPARED, TARE_VERDICT_IMPROVEMENT, TARE_CERTAINTY_LIKELY },
  { N_ ("Possible improvements"), TARE_TABLE_COMPARED, TARE_VERDICT_IMPROVEMENT, TARE_CERTAINTY_POSSIBLE },
  { N_ ("Removed or missing"), TARE_TABLE_COMPARED, TARE_VERDICT_REMOVED, .tone = TARE_TONE_AMBER },
  { N_ ("Skipped"), TARE_TABLE_COMPARED, TARE_VERDICT_REMOVED, .tone = TARE_TONE_AMBER,
    .holds = tare_row_is_skipped, .symbol = TARE_SKIPPED_SYMBOL },
  { N_ ("Results"), TARE_TABLE_ALONE, TARE_VERDICT_NONE, .symbol = "" },
  { N_ ("Moved, perhaps by luck"), TARE_TABLE_COMPARED, TARE_VERDICT_INCONCLUSIVE, .tone = TARE_TONE_GREY,
    .is_minor = TRUE, .holds = is_untold },
  { N_ ("Inconclusive"), TARE_TABLE_COMPARED, TARE_VERDICT_INCONCLUSIVE, .tone = TARE_TONE_GREY,
    .is_minor = TRUE },
  { N_ ("Incomparable"), TARE_TABLE_COMPARED, TARE_VERDICT_INCOMPARABLE, .tone = TARE_TONE_AMBER,
    .is_minor = TRUE },
  { N_ ("Added"), TARE_TABLE_COMPARED, TARE_VERDICT_ADDED, .is_minor = TRUE },
  { N_ ("No clear change"), TARE_TABLE_COMPARED, TARE_VERDICT_NO_CHANGE, .is_minor = TRUE },
  { N_ ("Within budget"), TARE_TABLE_BUDGETS, TARE_VERDICT_NO_CHANGE, .is_minor = TRUE,
    .holds = meets_budget },
};

static gboolean
is_wanted (const TareSection *kind, const TareReportOptions *options)
{
  return !options->changes_only || (!kind->is_minor && kind->table != TARE_TABLE_ALONE);
}

static gboolean
holds_row (const TareSection *kind, const TareRow *row)
{
  if (kind->holds != NULL)
    return kind->holds (row);
  return kind->verdict == row->verdict && kind->certainty == row->certainty && !tare_row_is_failed (row)
         && !tare_row_is_skipped (row) && !tare_row_is_led_by_tail (row) && !row->is_accepted
         && !is_untold (row);
}

static gboolean
stays_in_view (const TareSection *section, const TareComparison *comparison, const TareReportOptions *options,
               gboolean is_first)
{
  if (options->verbose || comparison->sets[TARE_SIDE_BASELINE] == NULL || section->holds == is_untold
      || (is_first && section->rows->len <= FEW_ROWS))
    return TRUE;
  if (section->verdict == TARE_VERDICT_IMPROVEMENT)
    return is_first || section->certainty != TARE_CERTAINTY_POSSIBLE;
  return !section->is_minor
         || (section->verdict == TARE_VERDICT_INCONCLUSIVE && options->gate & TARE_GATE_INCONCLUSIVE)
         || (section->verdict == TARE_VERDICT_INCOMPARABLE && options->gate != 0);
}

static int
compare_budget_used (gconstpointer a, gconstpointer b)
{
  double first = (*(const TareRow *const *) a)->budget.used;
  double second = (*(const TareRow *const *) b)->budget.used;

  return (first < second) - (first > second);
}

static int
compare_in_view (gconstpointer a, gconstpointer b)
{
  return ((const TareSection *) b)->is_in_view - ((const TareSection *) a)->is_in_view;
}

static void
clear_section (gpointer section)
{
  g_ptr_array_unref (((TareSection *) section)->rows);
}

/* In one pass, since the rows of a large comparison do not fit the processor's cache. */
static void
deal_rows (const TareComparison *comparison, const TareSection *sections, const TareReportOptions *options)
{
  for (TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    for (const TareSection *section = sections; section < sections + G_N_ELEMENTS (kinds); section++)
      if (is_wanted (section, options) && holds_row (section, row))
        g_ptr_array_add (section->rows, row);
}

GArray *
tare_sections_new (const TareComparison *comparison, const TareReportOptions *options)
{
  GArray *sections = g_array_new (FALSE, FALSE, sizeof (TareSection));
  TareSection all[G_N_ELEMENTS (kinds)];

  g_array_set_clear_func (sections, clear_section);
  for (guint k = 0; k < G_N_ELEMENTS (kinds); k++)
    {
      all[k] = kinds[k];
      all[k].rows = g_ptr_array_new ();

      /* In a self-check, the rows that did not change are the news. */
      all[k].is_minor &= !tare_comparison_is_self_check (comparison);
    }
  deal_rows (comparison, all, options);
  for (guint k = 0; k < G_N_ELEMENTS (kinds); k++)
    {
      TareSection section = all[k];
      g_autoptr (GPtrArray) rows = section.rows;

      if (rows->len == 0)
        continue;

      if (section.table == TARE_TABLE_BUDGETS)
        g_ptr_array_sort (rows, compare_budget_used);
      if (section.certainty != TARE_CERTAINTY_NONE)
        {
          section.tone = tare_change_get_tone (section.verdict, section.certainty);
          section.symbol = tare_change_get_symbol (section.verdict, section.certainty);
        }
      else if (section.symbol == NULL)
        section.symbol = tare_verdict_get_symbol (section.verdict);
      section.title = _ (section.title);
      section.rows = g_steal_pointer (&rows);
      section.is_in_view = stays_in_view (&section, comparison, options, sections->len == 0);
      g_array_append_val (sections, section);
    }
  g_array_sort (sections, compare_in_view);
  return sections;
}

guint
tare_sections_count_rows (const GArray *sections)
{
  guint count = 0;

  for (guint i = 0; i < sections->len; i++)
    count += g_array_index (sections, TareSection, i).rows->len;
  return count;
}

gboolean
tare_report_includes_row (const TareReportOptions *options, const TareRow *row)
{
  for (guint k = 0; k < G_N_ELEMENTS (kinds); k++)
    if (is_wanted (&kinds[k], options) && holds_row (&kinds[k], row))
      return TRUE;
  return FALSE;
}

char *
tare_section_describe_title (const TareSection *section)
{
  /* Translators: the title of a table and the number of its rows. */
  return g_strdup_printf (_ ("%s (%'u)"), section->title, section->rows->len);
}
