/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/headline.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/join.h"
#include "base/terminal.h"
#include "wording/evidence.h"
#include "wording/names.h"
#include "wording/numbers.h"
#include "wording/privacy.h"
#include "wording/reason.h"
#include "wording/row.h"
#include "wording/set.h"

#define MAX_NAME_WIDTH 60
#define MAX_FIGURE_WIDTH 24

/* Some rows, and the first of them, which is the most extreme. */
typedef struct
{
  guint count;
  const TareRow *first;
} Group;

typedef struct
{
  Group regressions; /* that are not accepted */
  Group improvements;
  Group inconclusive;
  Group worse_tails;
  guint n_provisional; /* of all regressions */
  guint n_accepted;
  guint n_failed;
} Tally;

static void
add_to_group (Group *group, const TareRow *row)
{
  if (group->count++ == 0)
    group->first = row;
}

static Tally
tally_rows (const TareComparison *comparison)
{
  Tally tally = { 0 };

  for (const TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    {
      tally.n_provisional +=
          row->verdict == TARE_VERDICT_REGRESSION && row->evidence == TARE_EVIDENCE_SINGLE_RUN;
      if (tare_row_hides_worse_tail (row))
        add_to_group (&tally.worse_tails, row);
      if (row->is_accepted)
        tally.n_accepted++;
      else if (row->verdict == TARE_VERDICT_REGRESSION)
        add_to_group (&tally.regressions, row);
      else if (row->verdict == TARE_VERDICT_INCONCLUSIVE)
        add_to_group (&tally.inconclusive, row);
      else if (row->verdict == TARE_VERDICT_IMPROVEMENT)
        add_to_group (&tally.improvements, row);
      else if (tare_row_is_failed (row))
        tally.n_failed++;
    }
  return tally;
}

static char *
quote_shortened (const char *text, guint width, TareQuoteFunc quote)
{
  g_autofree char *escaped = tare_terminal_escape (text);
  g_autofree char *shortened = tare_terminal_shorten (escaped, width);

  return quote (shortened);
}

static char *
quote_name (const TareComparison *comparison, const TareRow *row, TareQuoteFunc quote)
{
  const char *metric = tare_row_get_telling_metric (row);
  g_autoptr (TareShortNames) short_names = tare_short_names_new (comparison);
  const char *end = tare_short_names_get (short_names, row);
  g_autofree char *name = tare_privacy_name_row (row, FALSE);
  g_autofree char *title = g_strconcat (end != NULL ? "…" : name, end != NULL ? end : "",
                                        metric != NULL ? " (" : NULL, metric, ")", NULL);

  return quote_shortened (title, MAX_NAME_WIDTH, quote);
}

static char *
describe_example (const TareComparison *comparison, const TareRow *row, TareQuoteFunc quote)
{
  g_autofree char *quoted = quote_name (comparison, row, quote);
  g_autofree char *change = tare_row_format_change (row);

  if (change == NULL)
    return g_steal_pointer (&quoted);

  /* Without a percentage, the figure holds the source's own unit. */
  g_autofree char *figure =
      isfinite (row->shown.change) ? g_strdup (change) : quote_shortened (change, MAX_FIGURE_WIDTH, quote);

  /* Translators: a benchmark and its change, such as "Sort at +22.0%". */
  return g_strdup_printf (_ ("%s at %s"), quoted, figure);
}

static char *
describe_regressions (const TareComparison *comparison, const Tally *tally, TareQuoteFunc quote)
{
  guint n = comparison->counts[TARE_VERDICT_REGRESSION];
  guint n_open = tally->regressions.count;
  g_autofree char *worst = describe_example (comparison, tally->regressions.first, quote);
  gboolean is_provisional = tally->n_provisional == n;

  /* Translators: in these, %s is like "Sort at +22.0%". The plural follows those that are not accepted. */
  if (tally->n_accepted > 0)
    return g_strdup_printf (
        is_provisional
            ? ngettext ("%'u provisional regressions: %'u accepted and %'u not, namely %s",
                        "%'u provisional regressions: %'u accepted and %'u not, the worst being %s", n_open)
            : ngettext ("%'u regressions: %'u accepted and %'u not, namely %s",
                        "%'u regressions: %'u accepted and %'u not, the worst being %s", n_open),
        n, tally->n_accepted, n_open, worst);
  return g_strdup_printf (
      is_provisional
          ? ngettext ("%'u provisional regression: %s", "%'u provisional regressions, the worst being %s", n)
          : ngettext ("%'u regression: %s", "%'u regressions, the worst being %s", n),
      n, worst);
}

static char *
describe_improvements (const TareComparison *comparison, const Group *improvements, TareQuoteFunc quote)
{
  guint n = improvements->count;
  g_autofree char *best = describe_example (comparison, improvements->first, quote);

  return g_strdup_printf (ngettext ("%'u improvement: %s", "%'u improvements, the best being %s", n), n,
                          best);
}

static char *
describe_inconclusive (const TareComparison *comparison, const Group *inconclusive, TareQuoteFunc quote)
{
  guint n = inconclusive->count;
  guint n_judged = n + comparison->counts[TARE_VERDICT_NO_CHANGE];

  if (n < n_judged)
    return g_strdup_printf (ngettext ("No regressions found, but %'u of %'u results is inconclusive",
                                      "No regressions found, but %'u of %'u results are inconclusive", n),
                            n, n_judged);

  g_autofree char *example = describe_example (comparison, inconclusive->first, quote);

  return g_strdup_printf (ngettext ("No verdict: %'u inconclusive result, %s",
                                    "No verdict: %'u inconclusive results, such as %s", n),
                          n, example);
}

static char *
describe_worse_tails (const TareComparison *comparison, const Group *tails, TareQuoteFunc quote)
{
  g_autofree char *name = quote_name (comparison, tails->first, quote);

  return g_strdup_printf (ngettext ("No regressions found, but %'u result has a worse tail: %s",
                                    "No regressions found, but %'u results have a worse tail, such as %s",
                                    tails->count),
                          tails->count, name);
}

/* Those that were skipped are counted by themselves. */
static guint
count_missing (const TareComparison *comparison)
{
  return comparison->sets[TARE_SIDE_BASELINE] != NULL
             ? comparison->counts[TARE_VERDICT_REMOVED] - comparison->n_skipped
             : 0;
}

/* Tare cannot tell a benchmark that was removed from one that did not run. */
static char *
describe_missing (guint count)
{
  return g_strdup_printf (ngettext ("%'u removed or missing", "%'u removed or missing", count), count);
}

static char *
describe_budgets (const TareComparison *comparison)
{
  guint n = comparison->n_budgets;

  if (comparison->n_budgets_failed > 0)
    return g_strdup_printf (ngettext ("%'u of %'u budget exceeded", "%'u of %'u budgets exceeded", n),
                            comparison->n_budgets_failed, n);
  return g_strdup_printf (ngettext ("%'u of %'u budget met", "%'u of %'u budgets met", n), n, n);
}

static char *
describe_outcome (const TareComparison *comparison, const Tally *tally, TareQuoteFunc quote)
{
  guint n_same = comparison->counts[TARE_VERDICT_NO_CHANGE];

  if (comparison->sets[TARE_SIDE_BASELINE] == NULL)
    return tare_verdict_describe_count (TARE_VERDICT_NONE, comparison->n_rows);
  if (tally->regressions.count > 0)
    return describe_regressions (comparison, tally, quote);
  if (tally->n_accepted > 0)
    return g_strdup_printf (
        ngettext ("%'u regression, which is accepted", "%'u regressions, all accepted", tally->n_accepted),
        tally->n_accepted);
  if (tally->worse_tails.count > 0)
    return describe_worse_tails (comparison, &tally->worse_tails, quote);
  if (tally->improvements.count > 0)
    return g_strdup (_ ("No regressions found"));
  if (tally->inconclusive.count > 0)
    return describe_inconclusive (comparison, &tally->inconclusive, quote);
  if (n_same == 0)
    return g_strdup (_ ("Nothing could be compared"));
  return g_strdup_printf (
      ngettext ("No clear change in %'u result", "No clear change in %'u results", n_same), n_same);
}

char *
tare_comparison_quote_headline (const TareComparison *comparison, TareQuoteFunc quote)
{
  g_autoptr (GPtrArray) clauses = g_ptr_array_new_with_free_func (g_free);
  Tally tally = tally_rows (comparison);
  guint n_missing = count_missing (comparison);
  guint n_incomparable = comparison->counts[TARE_VERDICT_INCOMPARABLE];
  gboolean is_alone = comparison->sets[TARE_SIDE_BASELINE] == NULL;

  g_ptr_array_add (clauses, describe_outcome (comparison, &tally, quote));
  if (comparison->n_worse_tails > 0 && comparison->counts[TARE_VERDICT_REGRESSION] > 0)
    g_ptr_array_add (clauses, tare_describe_worse_tail_count (comparison->n_worse_tails));
  if (comparison->n_budgets_failed > 0 || (is_alone && comparison->n_budgets > 0))
    g_ptr_array_add (clauses, describe_budgets (comparison));
  if (tally.n_failed > 0)
    g_ptr_array_add (clauses, tare_verdict_describe_count (TARE_VERDICT_FAILED, tally.n_failed));
  if (n_missing > 0)
    g_ptr_array_add (clauses, describe_missing (n_missing));
  if (comparison->n_skipped > 0)
    g_ptr_array_add (clauses, tare_describe_skipped_count (comparison->n_skipped));
  if (tally.regressions.count == 0 && n_incomparable > 0)
    g_ptr_array_add (clauses, tare_verdict_describe_count (TARE_VERDICT_INCOMPARABLE, n_incomparable));
  if (tally.regressions.count == 0 && tally.improvements.count > 0)
    g_ptr_array_add (clauses, describe_improvements (comparison, &tally.improvements, quote));

  /* Translators: stands between the clauses of the headline. */
  g_autofree char *joined = tare_join_array (_ ("; "), (const char **) clauses->pdata, clauses->len);

  /* Translators: ends the headline. */
  return g_strdup_printf (_ ("%s."), joined);
}

char *
tare_comparison_describe_headline (const TareComparison *comparison)
{
  return tare_comparison_quote_headline (comparison, g_strdup);
}

TareVerdict
tare_comparison_get_tone (const TareComparison *comparison)
{
  Tally tally = tally_rows (comparison);

  if (tally.regressions.count > 0 || tally.n_failed > 0 || comparison->n_budgets_failed > 0)
    return TARE_VERDICT_REGRESSION;
  if (tally.n_accepted > 0 || comparison->counts[TARE_VERDICT_REMOVED] > 0 || comparison->n_worse_tails > 0)
    return TARE_VERDICT_INCONCLUSIVE;
  if (tally.improvements.count > 0)
    return TARE_VERDICT_IMPROVEMENT;
  if (tally.inconclusive.count > 0 || comparison->counts[TARE_VERDICT_INCOMPARABLE] > 0)
    return TARE_VERDICT_INCONCLUSIVE;
  return comparison->sets[TARE_SIDE_BASELINE] != NULL ? TARE_VERDICT_NO_CHANGE : TARE_VERDICT_NONE;
}

static char *
describe_count (const TareComparison *comparison, TareVerdict verdict)
{
  guint count = comparison->counts[verdict];
  guint n_accepted = verdict == TARE_VERDICT_REGRESSION ? tally_rows (comparison).n_accepted : 0;

  if (n_accepted > 0)
    return g_strdup_printf (
        ngettext ("%'u regression (%'u accepted)", "%'u regressions (%'u accepted)", count), count,
        n_accepted);
  return verdict == TARE_VERDICT_REMOVED ? describe_missing (count_missing (comparison))
                                         : tare_verdict_describe_count (verdict, count);
}

char *
tare_comparison_describe_counts (const TareComparison *comparison)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);

  if (comparison->sets[TARE_SIDE_BASELINE] == NULL)
    return NULL;
  for (TareVerdict verdict = 0; verdict < TARE_VERDICT_NONE; verdict++)
    if ((verdict == TARE_VERDICT_REMOVED ? count_missing (comparison) : comparison->counts[verdict]) > 0)
      g_ptr_array_add (parts, describe_count (comparison, verdict));
  if (comparison->n_skipped > 0)
    g_ptr_array_add (parts, tare_describe_skipped_count (comparison->n_skipped));
  if (comparison->n_worse_tails > 0)
    g_ptr_array_add (parts, tare_describe_worse_tail_count (comparison->n_worse_tails));
  if (comparison->n_budgets > 0)
    g_ptr_array_add (parts, describe_budgets (comparison));
  return tare_join_array (TARE_PART_SEPARATOR, (const char **) parts->pdata, parts->len);
}

char *
tare_comparison_describe_overall (const TareComparison *comparison)
{
  guint n = comparison->n_overall_rows;

  if (n < 2 || !isfinite (comparison->overall_change))
    return NULL;

  g_autofree char *share = tare_format_share (fabs (comparison->overall_change));

  if (comparison->overall_change > 0)
    return g_strdup_printf (ngettext ("Overall %s worse (geometric mean of %'u result).",
                                      "Overall %s worse (geometric mean of %'u results).", n),
                            share, n);
  if (comparison->overall_change < 0)
    return g_strdup_printf (ngettext ("Overall %s better (geometric mean of %'u result).",
                                      "Overall %s better (geometric mean of %'u results).", n),
                            share, n);
  return g_strdup_printf (ngettext ("Overall the same (geometric mean of %'u result).",
                                    "Overall the same (geometric mean of %'u results).", n),
                          n);
}

char *
tare_comparison_explain_evidence (const TareComparison *comparison, TareEvidence level)
{
  const char *explanation = tare_evidence_get_explanation (level);
  guint n = 0;

  if (comparison->shared_evidence == level)
    return g_strdup (explanation);
  if (level == TARE_EVIDENCE_PAIRED || level == TARE_EVIDENCE_EXACT)
    return NULL;
  for (guint i = 0; i < comparison->n_rows; i++)
    n += comparison->rows[i].evidence == level;
  if (n == 0)
    return NULL;
  /* Translators: %s is one or two whole sentences about the evidence. */
  return g_strdup_printf (ngettext ("For %'u of the results · %s", "For %'u of the results · %s", n), n,
                          explanation);
}

const char *
tare_comparison_get_side_title (const TareComparison *comparison, TareSide side)
{
  return comparison->sets[TARE_SIDE_BASELINE] != NULL ? tare_side_get_title (side) : _ ("Source");
}
