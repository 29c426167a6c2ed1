/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/headline.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/terminal.h"
#include "wording/names.h"
#include "wording/privacy.h"
#include "wording/row.h"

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
  Group regressions[TARE_N_CERTAINTIES]; /* that are not accepted */
  Group improvements[TARE_N_CERTAINTIES];
  Group inconclusive;
  Group worse_tails;
  Group failed;
  guint n_accepted;
  guint n_untold; /* moved, but one run cannot tell that from luck */
} Tally;

typedef struct
{
  const TareComparison *comparison;
  TareQuoteFunc quote;
  Tally tally;
  GPtrArray *sentences;
} Story;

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
      tally.n_untold += tare_notes_find (row->notes, TARE_NOTE_CANNOT_TELL) != NULL;
      if (tare_row_hides_worse_tail (row))
        add_to_group (&tally.worse_tails, row);
      if (row->is_accepted)
        tally.n_accepted++;
      else if (row->verdict == TARE_VERDICT_REGRESSION)
        add_to_group (&tally.regressions[row->certainty], row);
      else if (row->verdict == TARE_VERDICT_IMPROVEMENT)
        add_to_group (&tally.improvements[row->certainty], row);
      else if (row->verdict == TARE_VERDICT_INCONCLUSIVE)
        add_to_group (&tally.inconclusive, row);
      else if (tare_row_is_failed (row))
        add_to_group (&tally.failed, row);
    }
  return tally;
}

static TareCertainty
find_surest (const Group *groups)
{
  for (TareCertainty certainty = TARE_CERTAINTY_CONFIRMED; certainty < TARE_N_CERTAINTIES; certainty++)
    if (groups[certainty].count > 0)
      return certainty;
  return TARE_CERTAINTY_NONE;
}

static char *
quote_shortened (const char *text, guint width, TareQuoteFunc quote)
{
  g_autofree char *escaped = tare_terminal_escape (text);
  g_autofree char *shortened = tare_terminal_shorten (escaped, width);

  return quote (shortened);
}

static char *
quote_name (const Story *story, const TareRow *row)
{
  const char *metric = tare_row_get_telling_metric (row);
  g_autoptr (TareShortNames) short_names = tare_short_names_new (story->comparison);
  const char *end = tare_short_names_get (short_names, row);
  g_autofree char *name = tare_privacy_name_row (row, FALSE);
  g_autofree char *title = g_strconcat (end != NULL ? "…" : name, end != NULL ? end : "",
                                        metric != NULL ? " (" : NULL, metric, ")", NULL);

  return quote_shortened (title, MAX_NAME_WIDTH, story->quote);
}

static char *
describe_example (const Story *story, const TareRow *row)
{
  g_autofree char *quoted = quote_name (story, row);
  g_autofree char *change = tare_row_format_change (row);

  if (change == NULL)
    return g_steal_pointer (&quoted);

  /* Without a percentage, the figure holds the source's own unit. */
  g_autofree char *figure = isfinite (row->shown.change)
                                ? g_strdup (change)
                                : quote_shortened (change, MAX_FIGURE_WIDTH, story->quote);

  /* Translators: a benchmark and its change, such as "Sort at +22.0%". */
  return g_strdup_printf (_ ("%s at %s"), quoted, figure);
}

/* Adds a sentence about @count rows, unless that is 0. Its @format may go on to take @example. */
static void
tell (Story *story, const char *format, guint count, const char *example)
{
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
  if (count > 0)
    g_ptr_array_add (story->sentences, g_strdup_printf (format, count, example));
#pragma GCC diagnostic pop
}

static void
tell_control (Story *story)
{
  const TareNote *note = tare_notes_find (story->comparison->notes, TARE_NOTE_CONTROL_MOVED);
  guint n = story->comparison->n_moved_controls;

  if (note == NULL)
    return;

  g_autofree char *filtered = tare_privacy_filter (note->words[0], FALSE);
  g_autofree char *name = quote_shortened (filtered, MAX_NAME_WIDTH, story->quote);

  tell (story, ngettext ("%'u control moved: %s.", "%'u controls moved, the furthest being %s.", n), n, name);
}

/* Only the surest regressions name their worst. */
static void
tell_regressions (Story *story, TareCertainty certainty)
{
  const Group *group = &story->tally.regressions[certainty];
  guint n = group->count;

  if (certainty != find_surest (story->tally.regressions))
    {
      tell (story,
            certainty == TARE_CERTAINTY_LIKELY
                ? ngettext ("%'u more regression is likely.", "%'u more regressions are likely.", n)
                : ngettext ("%'u more regression is possible.", "%'u more regressions are possible.", n),
            n, NULL);
      return;
    }

  g_autofree char *worst = describe_example (story, group->first);

  /* Translators: in these, %s is like "Sort at +22.0%". */
  const char *const formats[] = {
    [TARE_CERTAINTY_CONFIRMED] = ngettext ("%'u regression: %s.", "%'u regressions, the worst being %s.", n),
    [TARE_CERTAINTY_LIKELY] =
        ngettext ("%'u likely regression: %s.", "%'u likely regressions, the worst being %s.", n),
    [TARE_CERTAINTY_POSSIBLE] =
        ngettext ("%'u possible regression: %s.", "%'u possible regressions, the worst being %s.", n),
  };

  tell (story, formats[certainty], n, worst);
}

static void
tell_improvements (Story *story, TareCertainty certainty)
{
  const Group *group = &story->tally.improvements[certainty];
  guint n = group->count;

  /* Beside surer gains, a possible one is no news. */
  if (certainty != find_surest (story->tally.improvements))
    {
      if (certainty == TARE_CERTAINTY_LIKELY)
        tell (story, ngettext ("%'u more improvement is likely.", "%'u more improvements are likely.", n), n,
              NULL);
      return;
    }

  g_autofree char *best = describe_example (story, group->first);
  const char *const formats[] = {
    [TARE_CERTAINTY_CONFIRMED] = ngettext ("%'u improvement: %s.", "%'u improvements, the best being %s.", n),
    [TARE_CERTAINTY_LIKELY] =
        ngettext ("%'u likely improvement: %s.", "%'u likely improvements, the best being %s.", n),
    [TARE_CERTAINTY_POSSIBLE] =
        ngettext ("%'u possible improvement: %s.", "%'u possible improvements, the best being %s.", n),
  };

  tell (story, formats[certainty], n, best);
}

static void
tell_named (Story *story, const char *format, const Group *group)
{
  g_autofree char *name = group->count > 0 ? quote_name (story, group->first) : NULL;

  tell (story, format, group->count, name);
}

static void
tell_budgets (Story *story)
{
  guint n = story->comparison->n_budgets, n_failed = story->comparison->n_budgets_failed;

  if (n_failed > 0)
    g_ptr_array_add (story->sentences, g_strdup_printf (ngettext ("%'u of %'u budget exceeded.",
                                                                  "%'u of %'u budgets exceeded.", n),
                                                        n_failed, n));
  else if (n > 0 && story->comparison->sets[TARE_SIDE_BASELINE] == NULL)
    g_ptr_array_add (
        story->sentences,
        g_strdup_printf (ngettext ("%'u of %'u budget met.", "%'u of %'u budgets met.", n), n, n));
}

/* What holds where nothing regressed and nothing surely improved. */
static void
tell_calm (Story *story)
{
  const Tally *tally = &story->tally;
  guint n_same = story->comparison->counts[TARE_VERDICT_NO_CHANGE], n = tally->inconclusive.count;

  if (n > 0 && n_same > 0)
    g_ptr_array_add (
        story->sentences,
        g_strdup_printf (ngettext ("No regressions found, but %'u of %'u results is inconclusive.",
                                   "No regressions found, but %'u of %'u results are inconclusive.", n),
                         n, n + n_same));
  else if (n > 0)
    {
      g_autofree char *example = describe_example (story, tally->inconclusive.first);

      tell (story,
            ngettext ("No verdict: %'u inconclusive result, %s.",
                      "No verdict: %'u inconclusive results, such as %s.", n),
            n, example);
    }
  else if (n_same > 0)
    tell (story, ngettext ("No clear change in %'u result.", "No clear change in %'u results.", n_same),
          n_same, NULL);
  else
    g_ptr_array_add (story->sentences, g_strdup (_ ("Nothing could be compared.")));
}

static void
tell_outcome (Story *story)
{
  const TareComparison *comparison = story->comparison;
  const Tally *tally = &story->tally;
  guint n_tails = tally->worse_tails.count, n_untold = tally->n_untold;
  gboolean has_harm = comparison->counts[TARE_VERDICT_REGRESSION] > 0 || n_tails > 0;

  tell_named (
      story,
      ngettext ("%'u result has a worse tail: %s.", "%'u results have a worse tail, such as %s.", n_tails),
      &tally->worse_tails);
  if (!has_harm && comparison->counts[TARE_VERDICT_IMPROVEMENT] > 0)
    g_ptr_array_add (story->sentences, g_strdup (_ ("No regressions found.")));
  else if (!has_harm)
    tell_calm (story);
  tell_improvements (story, TARE_CERTAINTY_CONFIRMED);
  tell_improvements (story, TARE_CERTAINTY_LIKELY);

  /* Alone, possible regressions do not upstage what is surer. */
  if (find_surest (tally->regressions) == TARE_CERTAINTY_POSSIBLE)
    tell_regressions (story, TARE_CERTAINTY_POSSIBLE);
  tell (story, ngettext ("%'u regression is accepted.", "%'u regressions are accepted.", tally->n_accepted),
        tally->n_accepted, NULL);
  tell_improvements (story, TARE_CERTAINTY_POSSIBLE);
  if (!has_harm)
    tell (story,
          ngettext ("%'u result moved, but one run cannot tell that from luck.",
                    "%'u results moved, but one run cannot tell that from luck.", n_untold),
          n_untold, NULL);
}

static void
tell_gaps (Story *story)
{
  const TareComparison *comparison = story->comparison;
  guint n_missing = tare_comparison_count_missing (comparison), n_skipped = comparison->n_skipped;
  guint n_incomparable = comparison->counts[TARE_VERDICT_INCOMPARABLE];

  tell (story,
        ngettext ("%'u result is removed or missing.", "%'u results are removed or missing.", n_missing),
        n_missing, NULL);
  tell (story, ngettext ("%'u result was skipped.", "%'u results were skipped.", n_skipped), n_skipped, NULL);
  if (find_surest (story->tally.regressions) == TARE_CERTAINTY_NONE)
    tell (story, ngettext ("%'u result is incomparable.", "%'u results are incomparable.", n_incomparable),
          n_incomparable, NULL);
}

GStrv
tare_comparison_list_headline (const TareComparison *comparison, TareQuoteFunc quote)
{
  Story story = { comparison, quote, tally_rows (comparison), g_ptr_array_new () };
  gboolean is_alone = comparison->sets[TARE_SIDE_BASELINE] == NULL;
  guint n_failed = story.tally.failed.count, n = comparison->n_rows;

  if (is_alone)
    tell (&story, ngettext ("%'u result.", "%'u results.", n), n, NULL);
  tell_control (&story);
  tell_regressions (&story, TARE_CERTAINTY_CONFIRMED);
  tell_named (&story, ngettext ("%'u benchmark failed: %s.", "%'u benchmarks failed, such as %s.", n_failed),
              &story.tally.failed);
  tell_regressions (&story, TARE_CERTAINTY_LIKELY);
  if (find_surest (story.tally.regressions) != TARE_CERTAINTY_POSSIBLE)
    tell_regressions (&story, TARE_CERTAINTY_POSSIBLE);
  tell_budgets (&story);
  if (!is_alone)
    tell_outcome (&story);
  tell_gaps (&story);
  g_ptr_array_add (story.sentences, NULL);
  return (GStrv) g_ptr_array_free (story.sentences, FALSE);
}

char *
tare_comparison_describe_headline (const TareComparison *comparison)
{
  g_auto (GStrv) sentences = tare_comparison_list_headline (comparison, g_strdup);

  return g_strjoinv (" ", sentences);
}

TareTone
tare_comparison_get_tone (const TareComparison *comparison)
{
  Tally tally = tally_rows (comparison);
  TareCertainty harm = find_surest (tally.regressions), gain = find_surest (tally.improvements);

  if (harm == TARE_CERTAINTY_CONFIRMED || tally.failed.count > 0 || comparison->n_budgets_failed > 0)
    return TARE_TONE_RED;
  if (harm == TARE_CERTAINTY_LIKELY || comparison->n_moved_controls > 0 || tally.worse_tails.count > 0
      || comparison->counts[TARE_VERDICT_REMOVED] > 0)
    return TARE_TONE_AMBER;
  if (gain == TARE_CERTAINTY_CONFIRMED || gain == TARE_CERTAINTY_LIKELY)
    return TARE_TONE_GREEN;
  if (comparison->counts[TARE_VERDICT_INCOMPARABLE] > 0)
    return TARE_TONE_AMBER;
  if (harm == TARE_CERTAINTY_POSSIBLE || gain == TARE_CERTAINTY_POSSIBLE || tally.n_accepted > 0
      || tally.inconclusive.count > 0 || tally.n_untold > 0)
    return TARE_TONE_GREY;
  return comparison->sets[TARE_SIDE_BASELINE] != NULL ? TARE_TONE_GREEN : TARE_TONE_PLAIN;
}
