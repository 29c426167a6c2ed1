/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/bisection.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/terminal.h"
#include "model/commit.h"
#include "wording/numbers.h"
#include "wording/phrases.h"

/* With less than this part of the change between the ends, a commit is unlikely to be the only cause. */
#define WHOLE_PART (2.0 / 3)
#define MOST_LISTED_SUSPECTS 20

const char *
tare_commit_state_get_title (TareCommitState state)
{
  static const char *const titles[] = {
    [TARE_COMMIT_UNTESTED] = NC_ ("commit", "Untested"),
    [TARE_COMMIT_BUILDING] = NC_ ("commit", "Being built"),
    [TARE_COMMIT_MEASURING] = NC_ ("commit", "Being measured"),
    [TARE_COMMIT_GOOD] = NC_ ("commit", "Good"),
    [TARE_COMMIT_BAD] = NC_ ("commit", "Bad"),
    [TARE_COMMIT_SKIPPED] = NC_ ("commit", "Skipped"),
  };

  return g_dpgettext2 (GETTEXT_PACKAGE, "commit", titles[state]);
}

char *
tare_listed_commit_format (const TareListedCommit *commit)
{
  g_autofree char *id = tare_format_commit (commit->id);

  return g_strdup_printf ("%s %s", id, commit->subject);
}

static const char *
shorten (TarePhrases *phrases, const char *id)
{
  return tare_phrases_keep (phrases, tare_format_commit (id));
}

static const char *
name_commit (TarePhrases *phrases, const TareBisectLine *line, guint place)
{
  return shorten (phrases, tare_bisect_line_get_commit (line, place)->id);
}

static const char *
name_row (TarePhrases *phrases, const TareBisection *bisection)
{
  return tare_phrases_keep (phrases, g_strjoin (TARE_PART_SEPARATOR, bisection->name,
                                                bisection->has_siblings ? bisection->metric : NULL, NULL));
}

static const char *
format_change (TarePhrases *phrases, const TareBisection *bisection, double difference)
{
  return tare_phrases_change (phrases, tare_bisection_to_change (bisection, difference));
}

static const char *
format_pairs (TarePhrases *phrases, guint n)
{
  return tare_phrases_keep (phrases, g_strdup_printf (ngettext ("%'u pair", "%'u pairs", n), n));
}

static char *
describe_activity (const TareBisectLine *line)
{
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();

  for (guint i = line->good; i <= line->bad; i++)
    if (tare_bisect_line_get_commit (line, i)->state == TARE_COMMIT_BUILDING)
      return g_strdup_printf (_ ("Building %s"), name_commit (phrases, line, i));
    else if (tare_bisect_line_get_commit (line, i)->state == TARE_COMMIT_MEASURING)
      return g_strdup_printf (_ ("Measuring %s, pair %u"), name_commit (phrases, line, i),
                              g_array_index (line->steps, TareBisectStep, line->steps->len - 1).n_pairs + 1);
  return g_strdup (_ ("Searching"));
}

char *
tare_bisection_describe_progress (const TareBisection *bisection, double *fraction)
{
  const TareBisectLine *line = tare_bisection_get_line (bisection, bisection->lines->len - 1);
  guint n = line->bad - line->good;
  g_autofree char *activity = describe_activity (line);
  g_autofree char *suspects = g_strdup_printf (ngettext ("%'u suspect", "%'u suspects", n), n);

  /* Checking the ends and confirming count as a step each. */
  *fraction = line->ends.n_pairs > 0 ? 1 - (log2 (n) + 1) / (log2 (line->commits->len - 1) + 2) : 0;
  return g_strjoin (TARE_PART_SEPARATOR, activity, suspects, NULL);
}

char *
tare_bisect_step_describe (const TareBisection *bisection, const TareBisectLine *line,
                           const TareBisectStep *step)
{
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();
  gboolean is_bad = step->verdict == TARE_COMMIT_BAD;

  if (step->verdict == TARE_COMMIT_SKIPPED)
    /* Translators: a commit, a colon and a sentence that says what went wrong there. */
    return g_strdup_printf (_ ("Skipped %s"), tare_bisect_line_get_commit (line, step->commit)->problem);

  const char *commit = name_commit (phrases, line, step->commit),
             *against = name_commit (phrases, line, step->against);
  const char *change = format_change (phrases, bisection, step->median),
             *pairs = format_pairs (phrases, step->n_pairs);

  if (step->kind == TARE_BISECT_STEP_ENDS && line->merge != NULL)
    /* Translators: a merge, a change such as “+5%”, two commits, and “12 pairs”. */
    return g_strdup_printf (_ ("Inside the merge %s: %s from %s to %s, over %s."),
                            shorten (phrases, line->merge), change, against, commit, pairs);
  if (step->kind == TARE_BISECT_STEP_ENDS)
    /* Translators: a benchmark, a change such as “+5%”, two commits, and “12 pairs”. */
    return g_strdup_printf (_ ("“%s”: %s from %s to %s, over %s."), name_row (phrases, bisection), change,
                            against, commit, pairs);

  /* Translators: in these four, a commit, a change such as “+5%”, another commit, and “12 pairs”. */
  return g_strdup_printf (step->kind != TARE_BISECT_STEP_CONFIRM
                              ? is_bad ? _ ("%s is bad: %s against %s, over %s.")
                                       : _ ("%s is good: %s against %s, over %s.")
                          : is_bad ? _ ("%s is worse in fresh runs too: %s against %s, over %s.")
                                   : _ ("%s is not clearly worse in fresh runs: %s against %s, over %s."),
                          commit, change, against, pairs);
}

char *
tare_bisect_line_format_title (const TareBisectLine *line)
{
  guint n = line->commits->len - 1;
  g_autofree char *merge = tare_format_commit (line->merge);

  if (merge == NULL)
    return g_strdup_printf (ngettext ("%'u commit", "%'u commits", n), n);
  return g_strdup_printf (ngettext ("%'u commit inside the merge %s", "%'u commits inside the merge %s", n),
                          n, merge);
}

static char *
describe_last_step (const TareBisection *bisection, const TareBisectLine *line, guint place)
{
  TareCommitState state = tare_bisect_line_get_commit (line, place)->state;

  for (guint i = line->steps->len; state >= TARE_COMMIT_GOOD && bisection->name != NULL && i > 0; i--)
    if (g_array_index (line->steps, TareBisectStep, i - 1).commit == place
        && g_array_index (line->steps, TareBisectStep, i - 1).verdict != TARE_COMMIT_MEASURING)
      return tare_bisect_step_describe (bisection, line, &g_array_index (line->steps, TareBisectStep, i - 1));
  return g_strdup (tare_commit_state_get_title (state));
}

char *
tare_bisect_line_describe_commit (const TareBisection *bisection, const TareBisectLine *line, guint place)
{
  const TareListedCommit *commit = tare_bisect_line_get_commit (line, place);
  g_autofree char *name = tare_listed_commit_format (commit);
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (commit->date);
  g_autofree char *date = time != NULL ? g_date_time_format (time, "%x") : NULL;
  g_autofree char *origin = g_strjoin (TARE_PART_SEPARATOR, commit->author, date, NULL);
  g_autofree char *step = describe_last_step (bisection, line, place);

  return g_strjoin ("\n", name, origin, step, NULL);
}

static char *
describe_suspect (const TareListedCommit *commit)
{
  g_autofree char *name = tare_listed_commit_format (commit);

  return g_strjoin (TARE_PART_SEPARATOR, name, commit->author,
                    commit->state == TARE_COMMIT_SKIPPED ? tare_commit_state_get_title (commit->state) : NULL,
                    NULL);
}

GPtrArray *
tare_bisect_line_list_suspects (const TareBisectLine *line)
{
  GPtrArray *suspects = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  guint n = tare_bisect_line_has_suspects (line) && line->outcome != TARE_BISECT_CONFIRMED
                ? line->bad - line->good
                : 0;

  for (guint i = 0; i < MIN (n, MOST_LISTED_SUSPECTS); i++)
    g_ptr_array_add (suspects, describe_suspect (tare_bisect_line_get_commit (line, line->bad - i)));
  n -= suspects->len;
  if (n > 0)
    g_ptr_array_add (suspects, g_strdup_printf (ngettext ("%'u more commit", "%'u more commits", n), n));
  return suspects;
}

char *
tare_bisection_format_title (const TareBisection *bisection)
{
  const TareBisectLine *line = tare_bisection_get_line (bisection, bisection->answer);
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();
  const char *commit =
      tare_phrases_keep (phrases, tare_listed_commit_format (tare_bisect_line_get_commit (line, line->bad)));
  guint n = line->bad - line->good;

  switch (line->outcome)
    {
    case TARE_BISECT_CONFIRMED:
      return g_strdup_printf (_ ("The first bad commit is %s"), commit);
    case TARE_BISECT_BLOCKED:
      return g_strdup_printf (
          ngettext ("The first bad commit is this %'u", "The first bad commit is one of these %'u", n), n);
    case TARE_BISECT_UNCONFIRMED:
      return g_strdup (_ ("Inconclusive: no commit could be confirmed"));
    case TARE_BISECT_ENDS_UNSETTLED:
      return g_strdup (_ ("Inconclusive: the ends are too noisy to tell apart"));
    default:
      return g_strdup (_ ("Nothing to find: the bad end is no worse than the good one"));
    }
}

static char *
describe_change (const TareBisection *bisection, const TareBisectLine *line, const TareCostChange *change)
{
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();
  const char *before =
      tare_phrases_value (phrases, tare_bisection_to_value (bisection, change->before), bisection->unit);
  const char *after =
      tare_phrases_value (phrases, tare_bisection_to_value (bisection, change->after), bisection->unit);
  double low = tare_bisection_to_change (bisection, change->low),
         high = tare_bisection_to_change (bisection, change->high);
  const char *size = format_change (phrases, bisection, change->median);
  g_autofree char *interval = tare_format_interval (fmin (low, high), fmax (low, high));
  g_autofree char *figures = isnan (tare_bisection_to_change (bisection, change->median))
                                 ? g_strdup_printf ("%s → %s", before, after)
                             : isnan (low) || isnan (high)
                                 ? g_strdup_printf ("%s → %s, %s", before, after, size)
                                 : g_strdup_printf ("%s → %s, %s (%s)", before, after, size, interval);

  /* Translators: a benchmark, two commits, figures such as “10 ms → 11 ms, +10%”, and “12 pairs”. */
  return g_strdup_printf (_ ("“%s” from %s to %s: %s, over %s."), name_row (phrases, bisection),
                          name_commit (phrases, line, line->good), name_commit (phrases, line, line->bad),
                          figures, format_pairs (phrases, change->n_pairs));
}

static void
explain_outcome (const TareBisection *bisection, const TareBisectLine *line, GPtrArray *sentences)
{
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();
  const TareListedCommit *commit = tare_bisect_line_get_commit (line, line->bad);
  const char *target = tare_phrases_share (phrases, expm1 (bisection->target));
  char *sentence = NULL;

  if (line->outcome == TARE_BISECT_CONFIRMED && strchr (commit->parents, ' ') != NULL)
    sentence =
        g_strdup (_ ("It is a merge, and no commit that it brings in could be shown to be the cause. The two "
                     "sides may be slow only together, or through a conflict’s resolution."));
  else if (line->outcome == TARE_BISECT_BLOCKED)
    sentence = g_strdup (
        _ ("The commits between these two could not be measured, so any of them may be the cause."));
  else if (line->outcome == TARE_BISECT_UNCONFIRMED)
    sentence =
        g_strdup (_ ("The search led to this commit, which is only a suspect. The change may be spread over "
                     "many commits, or the machine too busy."));
  else if (line->outcome == TARE_BISECT_ENDS_ALIKE)
    sentence = g_strdup_printf (_ ("Nothing is worse by %s or more."), target);
  else if (line->outcome == TARE_BISECT_ENDS_UNSETTLED)
    sentence = g_strdup_printf (
        _ ("A change of %s could be neither shown nor ruled out. Try a quieter machine."), target);
  if (sentence != NULL)
    g_ptr_array_add (sentences, sentence);
}

static void
relate_to_whole (const TareBisection *bisection, const TareBisectLine *line, GPtrArray *sentences)
{
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();
  double whole = tare_bisection_get_line (bisection, 0)->ends.median;

  if (line->merge != NULL)
    g_ptr_array_add (sentences, g_strdup_printf (_ ("The change came in with the merge %s."),
                                                 shorten (phrases, line->merge)));
  if (line->outcome != TARE_BISECT_UNCONFIRMED && line->found.median < WHOLE_PART * whole
      && whole - line->found.median > bisection->target)
    g_ptr_array_add (sentences,
                     g_strdup_printf (_ ("The ends differ by %s, so there may be another cause. Bisect "
                                         "the commits before and after this one to find it."),
                                      format_change (phrases, bisection, whole)));
}

GStrv
tare_bisection_list_findings (const TareBisection *bisection)
{
  const TareBisectLine *line = tare_bisection_get_line (bisection, bisection->answer);
  GPtrArray *sentences = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  gboolean has_suspects = tare_bisect_line_has_suspects (line);

  if (line->ends.n_pairs > 0)
    g_ptr_array_add (sentences, describe_change (bisection, line, has_suspects ? &line->found : &line->ends));
  explain_outcome (bisection, line, sentences);
  if (has_suspects)
    relate_to_whole (bisection, line, sentences);
  if (bisection->caveat != NULL)
    g_ptr_array_add (sentences, g_strdup (_ (bisection->caveat)));
  return (GStrv) g_ptr_array_free (sentences, FALSE);
}

char *
tare_bisection_describe_stop (const TareBisection *bisection)
{
  const TareBisectLine *line = tare_bisection_get_line (bisection, bisection->lines->len - 1);
  guint n = line->bad - line->good;

  return g_strdup_printf (ngettext ("Stopped with %'u suspect left", "Stopped with %'u suspects left", n), n);
}

char *
tare_bisection_describe_cost (const TareBisection *bisection)
{
  guint n_builds = bisection->n_builds;
  g_autofree char *builds = g_strdup_printf (ngettext ("%'u build", "%'u builds", n_builds), n_builds);
  g_autofree char *runs = tare_format_runs (bisection->n_runs);

  return g_strjoin (TARE_PART_SEPARATOR, builds, runs, NULL);
}

char *
tare_bisection_advise_options (const TareBisection *bisection)
{
  const TareBisectLine *line = tare_bisection_get_line (bisection, bisection->answer);

  if (line->outcome == TARE_BISECT_ENDS_ALIKE)
    return g_strdup (_ ("For a smaller change, lower --find."));
  if (line->outcome == TARE_BISECT_ENDS_UNSETTLED)
    return g_strdup (bisection->may_time_cpu
                         ? _ ("For a command that computes, --clock cpu needs fewer runs.")
                         : _ ("A larger --find needs fewer runs."));
  if (!tare_bisect_line_has_suspects (line) || bisection->n_rows < 2)
    return NULL;
  return g_strdup_printf (ngettext ("Of %'u row, this one got worse the most. --filter chooses another.",
                                    "Of %'u rows, this one got worse the most. --filter chooses another.",
                                    bisection->n_rows),
                          bisection->n_rows);
}
