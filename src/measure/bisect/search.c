/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/bisect/search.h"

#include <gio/gio.h>
#include <math.h>

#include "stats/sequential.h"

/* Each of a pass's steps errs at most once in this many times their number. */
#define PASS_ODDS 20
#define CONFIRMING_LIMIT 40
/* The last try also confirms a commit that has only this part of the change, as one of several causes has. */
#define SMALLEST_PART 0.25

/* What a step of a pass goes by. Each starts from a copy of the pass's. */
typedef struct
{
  double size;         /* of the change that is looked for */
  double odds;         /* at which it decides */
  double log_odds;     /* of a quick step */
  TareScore halves[2]; /* of a careful one */
} Evidence;

/* Rows that got worse come before the others, and then the larger change. */
static guint
find_leading_row (const TareStepper *stepper, const TareSequential *rules)
{
  guint leader = 0;

  for (guint row = 1; row < stepper->n_rows; row++)
    {
      int lead = (rules[row].state == TARE_SEQUENTIAL_WORSE) - (rules[leader].state == TARE_SEQUENTIAL_WORSE);

      if (lead > 0
          || (lead == 0
              && tare_stepper_find_median (stepper, row) > tare_stepper_find_median (stepper, leader)))
        leader = row;
    }
  return leader;
}

/* Once a row is worse, only those that may be worse still are waited for. */
static TareCommitState
judge_rows (const TareStepper *stepper, gpointer evidence, gboolean is_last)
{
  TareSequential *rules = evidence;

  for (guint row = 0; row < stepper->n_rows; row++)
    if (!isnan (tare_stepper_get_last_difference (stepper, TARE_PART_GOOD, row)))
      tare_sequential_feed (&rules[row], tare_stepper_get_last_difference (stepper, TARE_PART_GOOD, row));

  guint leader = find_leading_row (stepper, rules);
  gboolean is_worse = rules[leader].state == TARE_SEQUENTIAL_WORSE;
  double to_beat = is_worse ? tare_stepper_find_median (stepper, leader) : -INFINITY;

  for (guint row = 0; !is_last && row < stepper->n_rows; row++)
    if (rules[row].state == TARE_SEQUENTIAL_OPEN && tare_stepper_find_median (stepper, row) > to_beat)
      return TARE_COMMIT_MEASURING;
  return is_worse ? TARE_COMMIT_BAD : TARE_COMMIT_GOOD;
}

/* Weighs the whole change against none, with tails so long that a wild pair counts for little. */
static TareCommitState
judge_quickly (const TareStepper *stepper, gpointer data, gboolean is_last)
{
  Evidence *evidence = data;
  double difference = tare_stepper_get_last_difference (stepper, TARE_PART_GOOD, 0),
         width = evidence->size / 2;

  evidence->log_odds += 2 * log (hypot (width, difference) / hypot (width, difference - evidence->size));
  if (fabs (evidence->log_odds) < log (evidence->odds) && !is_last)
    return TARE_COMMIT_MEASURING;
  return evidence->log_odds > 0 ? TARE_COMMIT_BAD : TARE_COMMIT_GOOD;
}

/* Asks which half has a change, whatever its size. */
static TareCommitState
judge_carefully (const TareStepper *stepper, gpointer data, gboolean is_last)
{
  Evidence *evidence = data;
  TareScore *halves = evidence->halves;

  tare_score_feed (&halves[TARE_PART_GOOD], tare_stepper_get_last_difference (stepper, TARE_PART_GOOD, 0));
  tare_score_feed (&halves[TARE_PART_JUDGED],
                   tare_stepper_get_last_difference (stepper, TARE_PART_JUDGED, 0));

  double earlier = tare_score_get (&halves[TARE_PART_GOOD]),
         later = tare_score_get (&halves[TARE_PART_JUDGED]);

  if (fmax (earlier, later) < evidence->odds && !is_last)
    return TARE_COMMIT_MEASURING;
  return earlier >= later ? TARE_COMMIT_BAD : TARE_COMMIT_GOOD;
}

static gboolean
is_skipped (const TareBisectLine *line, guint place)
{
  return tare_bisect_line_get_commit (line, place)->state == TARE_COMMIT_SKIPPED;
}

/* Returns an untried commit near the middle, or 0 if none is left. Broken commits come in runs, so it keeps
 * further from the skipped ones the more there are, and tries those between them last. */
static guint
choose_place (const TareBisectLine *line)
{
  guint middle = line->good + (line->bad - line->good) / 2, distance = 0, place = 0, best = 0;

  for (guint i = line->good + 1; i < line->bad; i++)
    if (is_skipped (line, i))
      distance = CLAMP (2 * distance, 1, line->commits->len);
  for (guint start = line->good, end = start + 1; end <= line->bad; end++)
    if (end == line->bad || is_skipped (line, end))
      {
        guint rank = end - start + (start == line->good || end == line->bad ? line->commits->len : 0);
        guint margin = MIN (distance, (end - start) / 2);

        if (end - start > 1 && rank > best)
          {
            best = rank;
            place = CLAMP (middle, start + margin, end - margin);
          }
        start = end;
      }
  return place;
}

static gboolean
judge_commit (TareStepper *stepper, TareBisectStepKind kind, guint place, Evidence evidence, GError **error)
{
  TareListedCommit *commit = tare_bisect_line_get_commit (stepper->line, place);
  g_autoptr (GError) problem = NULL;
  TareStepJudge judge = kind == TARE_BISECT_STEP_QUICK ? judge_quickly : judge_carefully;

  if (!tare_stepper_take (stepper, kind, place, judge, &evidence, &problem))
    {
      if (stepper->failed_part != TARE_PART_JUDGED
          || g_error_matches (problem, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        {
          g_propagate_error (error, g_steal_pointer (&problem));
          return FALSE;
        }
      tare_stepper_get_step (stepper)->verdict = TARE_COMMIT_SKIPPED;
      commit->problem = g_string_chunk_insert_const (*stepper->bisection->strings, problem->message);
    }

  commit->state = tare_stepper_get_step (stepper)->verdict;
  if (commit->state != TARE_COMMIT_SKIPPED)
    *(commit->state == TARE_COMMIT_GOOD ? &stepper->line->good : &stepper->line->bad) = place;
  tare_stepper_report (stepper);
  return TRUE;
}

static gboolean
make_pass (TareStepper *stepper, TareBisectStepKind kind, const Evidence *blank, GError **error)
{
  guint n_skips = 0;

  for (guint place; n_skips < TARE_BISECT_MAX_SKIPS && (place = choose_place (stepper->line)) != 0;)
    {
      if (!judge_commit (stepper, kind, place, *blank, error))
        return FALSE;
      n_skips = tare_stepper_get_step (stepper)->verdict == TARE_COMMIT_SKIPPED ? n_skips + 1 : 0;
    }
  return TRUE;
}

static void
accept_suspects (TareBisectLine *line)
{
  line->outcome = line->bad == line->good + 1 ? TARE_BISECT_CONFIRMED : TARE_BISECT_BLOCKED;
}

static gboolean
confirm (TareStepper *stepper, double target, GError **error)
{
  TareSequential rule;

  tare_sequential_init (&rule, target, CONFIRMING_LIMIT);
  if (!tare_stepper_take (stepper, TARE_BISECT_STEP_CONFIRM, stepper->line->bad, judge_rows, &rule, error))
    return FALSE;
  stepper->line->found = tare_stepper_estimate_change (stepper, 0, target);
  if (rule.state == TARE_SEQUENTIAL_WORSE)
    accept_suspects (stepper->line);
  tare_stepper_report (stepper);
  return TRUE;
}

static void
forget_pass (TareBisectLine *line, guint good, guint bad)
{
  line->good = good;
  line->bad = bad;
  line->found.n_pairs = 0;
  for (guint i = good + 1; i < bad; i++)
    if (!is_skipped (line, i))
      tare_bisect_line_get_commit (line, i)->state = TARE_COMMIT_UNTESTED;
}

gboolean
tare_bisect_check_ends (TareBisection *bisection, TareBisectLine *line, const TareCommitRunner *runner,
                        guint n_rows, guint *row, GError **error)
{
  static const TareBisectOutcome outcomes[] = {
    [TARE_SEQUENTIAL_OPEN] = TARE_BISECT_ENDS_UNSETTLED,
    [TARE_SEQUENTIAL_WORSE] = TARE_BISECT_OPEN,
    [TARE_SEQUENTIAL_BETTER] = TARE_BISECT_ENDS_BETTER,
    [TARE_SEQUENTIAL_WITHIN] = TARE_BISECT_ENDS_ALIKE,
  };
  g_autofree TareSequential *rules = g_new (TareSequential, n_rows);
  g_auto (TareStepper) stepper = tare_stepper_begin (bisection, line, runner, n_rows);

  for (guint i = 0; i < n_rows; i++)
    tare_sequential_init (&rules[i], bisection->target, (double) TARE_SEQUENTIAL_LIMIT * n_rows);
  if (!tare_stepper_take (&stepper, TARE_BISECT_STEP_ENDS, line->bad, judge_rows, rules, error))
    return FALSE;

  /* The ends are alike only if no row is left in doubt. */
  *row = find_leading_row (&stepper, rules);
  for (guint i = 0; i < n_rows && rules[*row].state != TARE_SEQUENTIAL_WORSE; i++)
    if (rules[i].state == TARE_SEQUENTIAL_OPEN && rules[*row].state != TARE_SEQUENTIAL_OPEN)
      *row = i;

  line->outcome = outcomes[rules[*row].state];
  line->ends = tare_stepper_estimate_change (&stepper, *row, bisection->target);
  tare_stepper_get_step (&stepper)->median = line->ends.median;
  if (line->outcome == TARE_BISECT_OPEN)
    {
      tare_bisect_line_get_commit (line, line->good)->state = TARE_COMMIT_GOOD;
      tare_bisect_line_get_commit (line, line->bad)->state = TARE_COMMIT_BAD;
    }
  return TRUE;
}

gboolean
tare_bisect_narrow (TareBisection *bisection, TareBisectLine *line, const TareCommitRunner *runner,
                    GError **error)
{
  guint good = line->good, bad = line->bad;
  g_auto (TareStepper) stepper = tare_stepper_begin (bisection, line, runner, 1);
  Evidence blank = { fmax (line->ends.median, bisection->target), PASS_ODDS * ceil (log2 (bad - good)) };

  tare_score_init (&blank.halves[TARE_PART_GOOD], blank.size);
  tare_score_init (&blank.halves[TARE_PART_JUDGED], blank.size);
  if (!make_pass (&stepper, TARE_BISECT_STEP_QUICK, &blank, error))
    return FALSE;
  if (line->good == good && line->bad == bad)
    {
      line->found = line->ends;
      accept_suspects (line);
      return TRUE;
    }
  if (!confirm (&stepper, blank.size, error))
    return FALSE;
  if (line->outcome != TARE_BISECT_OPEN)
    return TRUE;

  forget_pass (line, good, bad);
  if (!make_pass (&stepper, TARE_BISECT_STEP_CAREFUL, &blank, error)
      || !confirm (&stepper, fmax (SMALLEST_PART * blank.size, bisection->target), error))
    return FALSE;
  if (line->outcome == TARE_BISECT_OPEN)
    line->outcome = TARE_BISECT_UNCONFIRMED;
  return TRUE;
}
