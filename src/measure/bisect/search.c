/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/bisect/search.h"

#include <gio/gio.h>
#include <math.h>

#include "stats/order.h"
#include "stats/sequential.h"

/* Each of a pass's steps errs at most once in this many times their number. */
#define PASS_ODDS 20
#define CONFIRMING_LIMIT 40
/* The last try also confirms a commit that has only this part of the change, as one of several causes has. */
#define SMALLEST_PART 0.25

/* The commits of a step. Only a careful one has the third. */
enum
{
  GOOD,
  JUDGED,
  BAD,
  N_PARTS,
};

typedef struct
{
  TareBisection *bisection;
  TareBisectLine *line;
  const TareCommitRunner *runner;
  guint n_rows;
  double size; /* of the change that is looked for */
  double odds; /* at which a step of a pass decides */

  /* Of the step under way. */
  guint places[N_PARTS];
  guint n_parts;
  double *costs; /* by pair, part and row */
  guint failed_part;
} Search;

/* Decides a step after another pair, or returns TARE_COMMIT_MEASURING. */
typedef TareCommitState (*Judge) (const Search *search, gpointer evidence, gboolean is_last);

static void
report (const Search *search)
{
  if (search->runner->report != NULL)
    search->runner->report (search->runner->data);
}

static TareBisectStep *
get_step (const Search *search)
{
  return &g_array_index (search->line->steps, TareBisectStep, search->line->steps->len - 1);
}

static TareListedCommit *
get_part (const Search *search, guint part)
{
  return tare_bisect_line_get_commit (search->line, search->places[part]);
}

static double *
get_costs (const Search *search, guint pair, guint part)
{
  return search->costs + ((gsize) pair * N_PARTS + part) * search->n_rows;
}

/* From @part to the one after it. */
static double
get_difference (const Search *search, guint pair, guint part, guint row)
{
  double difference = get_costs (search, pair, part + 1)[row] - get_costs (search, pair, part)[row];

  return CLAMP (difference, -TARE_LARGEST_COST_DIFFERENCE, TARE_LARGEST_COST_DIFFERENCE);
}

static double
get_last_difference (const Search *search, guint part, guint row)
{
  return get_difference (search, get_step (search)->n_pairs - 1, part, row);
}

/* Lists those of the complete pairs, and returns their number. */
static guint
list_differences (const Search *search, guint row, double differences[TARE_BISECT_MAX_PAIRS])
{
  guint n = 0;

  for (guint pair = 0; pair < get_step (search)->n_pairs; pair++)
    {
      differences[n] = get_difference (search, pair, GOOD, row);
      n += !isnan (differences[n]);
    }
  return n;
}

static double
find_median (const Search *search, guint row)
{
  double differences[TARE_BISECT_MAX_PAIRS];
  guint n = list_differences (search, row, differences);

  return n > 0 ? tare_select_quantile (differences, n, 0.5) : -TARE_LARGEST_COST_DIFFERENCE;
}

static double
find_level (const Search *search, guint part, guint row)
{
  double costs[TARE_BISECT_MAX_PAIRS];
  guint n = 0;

  for (guint pair = 0; pair < get_step (search)->n_pairs; pair++)
    if (!isnan (get_costs (search, pair, part)[row]))
      costs[n++] = get_costs (search, pair, part)[row];
  return tare_select (costs, n, n / 2);
}

static TareCostChange
estimate_change (const Search *search, guint row, double target)
{
  double differences[TARE_BISECT_MAX_PAIRS];
  guint n = list_differences (search, row, differences);

  if (n == 0)
    return (TareCostChange){ 0 };

  TareSequentialEstimate estimate = tare_sequential_estimate (differences, n, target);
  double before = find_level (search, GOOD, row);

  /* On a machine with two speeds, the sides' own medians can contradict their pairs. */
  double after = fabs (estimate.median) < TARE_LARGEST_COST_DIFFERENCE ? before + estimate.median
                                                                       : find_level (search, JUDGED, row);

  return (TareCostChange){ n, before, after, estimate.median, estimate.low, estimate.high };
}

/* The scores hold only if chance decides the order. */
static gboolean
run_pair (Search *search, GError **error)
{
  const TareCommitRunner *runner = search->runner;
  guint order[N_PARTS] = { 0 };

  for (guint i = 0; i < search->n_parts; i++)
    {
      guint other = g_rand_int_range (runner->random, 0, (gint32) i + 1);

      order[i] = order[other];
      order[other] = i;
    }
  for (guint i = 0; i < search->n_parts; i++, search->bisection->n_runs++)
    {
      search->failed_part = order[i];
      if (!runner->run (get_part (search, order[i]), get_costs (search, get_step (search)->n_pairs, order[i]),
                        runner->data, error))
        return FALSE;
    }
  get_step (search)->n_pairs++;
  return TRUE;
}

/* The commit that is judged comes last, so that its build cannot push out one that is needed. */
static gboolean
prepare_parts (Search *search, GError **error)
{
  static const guint order[N_PARTS] = { GOOD, BAD, JUDGED };

  for (guint i = 0; i < N_PARTS; i++)
    {
      search->failed_part = order[i];
      if (order[i] < search->n_parts
          && !search->runner->prepare (get_part (search, order[i]), search->runner->data, error))
        return FALSE;
    }
  return TRUE;
}

/* Holds the commit at @place against the line's good one, until @judge gives the step its verdict. */
static gboolean
take_step (Search *search, TareBisectStepKind kind, guint place, Judge judge, gpointer evidence,
           GError **error)
{
  TareBisectLine *line = search->line;
  TareBisectStep started = { kind, place, line->good, TARE_COMMIT_MEASURING, .median = NAN };

  g_array_append_val (line->steps, started);
  search->places[GOOD] = line->good;
  search->places[JUDGED] = place;
  search->places[BAD] = line->bad;
  search->n_parts = kind == TARE_BISECT_STEP_CAREFUL ? N_PARTS : BAD;
  if (!prepare_parts (search, error))
    return FALSE;

  TareBisectStep *step = get_step (search);
  TareListedCommit *commit = get_part (search, JUDGED);
  TareCommitState state = commit->state;

  commit->state = TARE_COMMIT_MEASURING;
  while (step->verdict == TARE_COMMIT_MEASURING)
    {
      report (search);
      if (!run_pair (search, error))
        break;
      step->verdict = judge (search, evidence, step->n_pairs == TARE_BISECT_MAX_PAIRS);
    }
  commit->state = state;
  if (step->verdict == TARE_COMMIT_MEASURING)
    return FALSE;
  step->median = find_median (search, 0);
  return TRUE;
}

/* Rows that got worse come before the others, and then the larger change. */
static guint
find_leading_row (const Search *search, const TareSequential *rules)
{
  guint leader = 0;

  for (guint row = 1; row < search->n_rows; row++)
    {
      int lead = (rules[row].state == TARE_SEQUENTIAL_WORSE) - (rules[leader].state == TARE_SEQUENTIAL_WORSE);

      if (lead > 0 || (lead == 0 && find_median (search, row) > find_median (search, leader)))
        leader = row;
    }
  return leader;
}

/* Once a row is worse, only those that may be worse still are waited for. */
static TareCommitState
judge_rows (const Search *search, gpointer evidence, gboolean is_last)
{
  TareSequential *rules = evidence;

  for (guint row = 0; row < search->n_rows; row++)
    if (!isnan (get_last_difference (search, GOOD, row)))
      tare_sequential_feed (&rules[row], get_last_difference (search, GOOD, row));

  guint leader = find_leading_row (search, rules);
  gboolean is_worse = rules[leader].state == TARE_SEQUENTIAL_WORSE;
  double to_beat = is_worse ? find_median (search, leader) : -INFINITY;

  for (guint row = 0; !is_last && row < search->n_rows; row++)
    if (rules[row].state == TARE_SEQUENTIAL_OPEN && find_median (search, row) > to_beat)
      return TARE_COMMIT_MEASURING;
  return is_worse ? TARE_COMMIT_BAD : TARE_COMMIT_GOOD;
}

/* Weighs the whole change against none, with tails so long that a wild pair counts for little. */
static TareCommitState
judge_quickly (const Search *search, gpointer evidence, gboolean is_last)
{
  double *log_odds = evidence;
  double difference = get_last_difference (search, GOOD, 0), width = search->size / 2;

  *log_odds += 2 * log (hypot (width, difference) / hypot (width, difference - search->size));
  if (fabs (*log_odds) < log (search->odds) && !is_last)
    return TARE_COMMIT_MEASURING;
  return *log_odds > 0 ? TARE_COMMIT_BAD : TARE_COMMIT_GOOD;
}

/* Asks which half has a change, whatever its size. */
static TareCommitState
judge_carefully (const Search *search, gpointer evidence, gboolean is_last)
{
  TareScore *halves = evidence;

  tare_score_feed (&halves[GOOD], get_last_difference (search, GOOD, 0));
  tare_score_feed (&halves[JUDGED], get_last_difference (search, JUDGED, 0));

  double earlier = tare_score_get (&halves[GOOD]), later = tare_score_get (&halves[JUDGED]);

  if (fmax (earlier, later) < search->odds && !is_last)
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
judge_commit (Search *search, TareBisectStepKind kind, guint place, GError **error)
{
  TareListedCommit *commit = tare_bisect_line_get_commit (search->line, place);
  g_autoptr (GError) problem = NULL;
  TareScore halves[2];
  double log_odds = 0;

  tare_score_init (&halves[GOOD], search->size);
  tare_score_init (&halves[JUDGED], search->size);
  if (!(kind == TARE_BISECT_STEP_QUICK ? take_step (search, kind, place, judge_quickly, &log_odds, &problem)
                                       : take_step (search, kind, place, judge_carefully, halves, &problem)))
    {
      if (search->failed_part != JUDGED || g_error_matches (problem, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        {
          g_propagate_error (error, g_steal_pointer (&problem));
          return FALSE;
        }
      get_step (search)->verdict = TARE_COMMIT_SKIPPED;
      commit->problem = g_string_chunk_insert_const (*search->bisection->strings, problem->message);
    }

  commit->state = get_step (search)->verdict;
  if (commit->state != TARE_COMMIT_SKIPPED)
    *(commit->state == TARE_COMMIT_GOOD ? &search->line->good : &search->line->bad) = place;
  report (search);
  return TRUE;
}

static gboolean
make_pass (Search *search, TareBisectStepKind kind, GError **error)
{
  guint n_skips = 0;

  for (guint place; n_skips < TARE_BISECT_MAX_SKIPS && (place = choose_place (search->line)) != 0;)
    {
      if (!judge_commit (search, kind, place, error))
        return FALSE;
      n_skips = get_step (search)->verdict == TARE_COMMIT_SKIPPED ? n_skips + 1 : 0;
    }
  return TRUE;
}

static void
accept_suspects (TareBisectLine *line)
{
  line->outcome = line->bad == line->good + 1 ? TARE_BISECT_CONFIRMED : TARE_BISECT_BLOCKED;
}

static gboolean
confirm (Search *search, double target, GError **error)
{
  TareSequential rule;

  tare_sequential_init (&rule, target, CONFIRMING_LIMIT);
  if (!take_step (search, TARE_BISECT_STEP_CONFIRM, search->line->bad, judge_rows, &rule, error))
    return FALSE;
  search->line->found = estimate_change (search, 0, target);
  if (rule.state == TARE_SEQUENTIAL_WORSE)
    accept_suspects (search->line);
  report (search);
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
  g_autofree double *costs = g_new0 (double, (gsize) TARE_BISECT_MAX_PAIRS *N_PARTS *n_rows);
  g_autofree TareSequential *rules = g_new (TareSequential, n_rows);
  Search search = { bisection, line, runner, n_rows, .costs = costs };

  for (guint i = 0; i < n_rows; i++)
    tare_sequential_init (&rules[i], bisection->target, (double) TARE_SEQUENTIAL_LIMIT * n_rows);
  if (!take_step (&search, TARE_BISECT_STEP_ENDS, line->bad, judge_rows, rules, error))
    return FALSE;

  /* The ends are alike only if no row is left in doubt. */
  *row = find_leading_row (&search, rules);
  for (guint i = 0; i < n_rows && rules[*row].state != TARE_SEQUENTIAL_WORSE; i++)
    if (rules[i].state == TARE_SEQUENTIAL_OPEN && rules[*row].state != TARE_SEQUENTIAL_OPEN)
      *row = i;

  line->outcome = outcomes[rules[*row].state];
  line->ends = estimate_change (&search, *row, bisection->target);
  get_step (&search)->median = line->ends.median;
  if (line->outcome == TARE_BISECT_OPEN)
    {
      get_part (&search, GOOD)->state = TARE_COMMIT_GOOD;
      get_part (&search, JUDGED)->state = TARE_COMMIT_BAD;
    }
  return TRUE;
}

gboolean
tare_bisect_narrow (TareBisection *bisection, TareBisectLine *line, const TareCommitRunner *runner,
                    GError **error)
{
  guint good = line->good, bad = line->bad;
  double costs[TARE_BISECT_MAX_PAIRS * N_PARTS] = { 0 };
  Search search = { bisection,
                    line,
                    runner,
                    .n_rows = 1,
                    .size = fmax (line->ends.median, bisection->target),
                    .odds = PASS_ODDS * ceil (log2 (bad - good)),
                    .costs = costs };

  if (!make_pass (&search, TARE_BISECT_STEP_QUICK, error))
    return FALSE;
  if (line->good == good && line->bad == bad)
    {
      line->found = line->ends;
      accept_suspects (line);
      return TRUE;
    }
  if (!confirm (&search, search.size, error))
    return FALSE;
  if (line->outcome != TARE_BISECT_OPEN)
    return TRUE;

  forget_pass (line, good, bad);
  if (!make_pass (&search, TARE_BISECT_STEP_CAREFUL, error)
      || !confirm (&search, fmax (SMALLEST_PART * search.size, bisection->target), error))
    return FALSE;
  if (line->outcome == TARE_BISECT_OPEN)
    line->outcome = TARE_BISECT_UNCONFIRMED;
  return TRUE;
}
