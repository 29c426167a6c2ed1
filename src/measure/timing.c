/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/timing.h"

#include <glib/gi18n.h>
#include <math.h>

#include "stats/order.h"

/* More CPU time than this for each unit of wall time takes several cores. */
#define MOST_CORES 1.1
/* On a busy machine such a command may get only one. Its threads then queue for this share of the time. */
#define MOST_PARALLEL_SHARE 0.5
/* A smaller share, such as a garbage collector's, only gets a note. */
#define LEAST_PARALLEL_SHARE 0.1
/* Less waiting than this share of a command's time goes unmentioned. */
#define LEAST_IDLE_SHARE 0.02
/* Two waits that differ by less are alike as far as watching can tell, in ns. */
#define IDLE_RESOLUTION 1e6
/* A process id with one more digit moves a count by less than this share. */
#define COUNT_TOLERANCE 1e-4

typedef double (*Figure) (const TareLap *lap);

static double
get_wall_time (const TareLap *lap)
{
  return lap->wall_time;
}

static double
get_switches (const TareLap *lap)
{
  return lap->voluntary_switches;
}

static double
get_cpu_time (const TareLap *lap)
{
  return tare_lap_get_cpu_time (lap);
}

static double
get_idle_time (const TareLap *lap)
{
  return lap->idle_time;
}

static double
get_idle_share (const TareLap *lap)
{
  return lap->idle_time / (double) MAX (lap->idle_time + tare_lap_get_cpu_time (lap), 1);
}

static double
get_cores (const TareLap *lap)
{
  return tare_lap_get_cpu_time (lap) / (double) lap->wall_time;
}

static double
get_parallel_share (const TareLap *lap)
{
  return lap->parallel_time / (double) lap->wall_time;
}

/* Of three executions, the first and third quartiles are the lowest and the highest. */
static double
find_quartile (const GArray *laps, Figure figure, guint quartile)
{
  g_autofree double *values = g_new (double, laps->len);

  for (guint i = 0; i < laps->len; i++)
    values[i] = figure (&g_array_index (laps, TareLap, i));
  tare_sort (values, laps->len);
  return values[laps->len * quartile / 4];
}

/* Whether @figure is mostly higher in @laps than in @others, by both a @factor and a @margin. */
static gboolean
exceeds (const GArray *laps, const GArray *others, Figure figure, double factor, double margin)
{
  double low = find_quartile (laps, figure, 1), high = find_quartile (others, figure, 3);

  return low >= high * factor && low >= high + margin;
}

static gboolean
waits (const TareConduct *conduct)
{
  return find_quartile (conduct->rehearsed, get_idle_share, 2) >= LEAST_IDLE_SHARE;
}

static gboolean
waits_more (const TareConduct *conduct, const TareConduct *other)
{
  return exceeds (conduct->rehearsed, other->rehearsed, get_switches, 1.5, 1)
         || (waits (conduct)
             && exceeds (conduct->rehearsed, other->rehearsed, get_idle_time, 1.1, IDLE_RESOLUTION));
}

static gboolean
uses_several_cores (const TareConduct *conduct)
{
  return find_quartile (conduct->rehearsed, get_cores, 3) > MOST_CORES
         || find_quartile (conduct->rehearsed, get_parallel_share, 1) > MOST_PARALLEL_SHARE;
}

static gboolean
uses_several_cores_at_times (const TareConduct *conduct)
{
  return find_quartile (conduct->rehearsed, get_parallel_share, 3) > LEAST_PARALLEL_SHARE
         || find_quartile (conduct->measured, get_cores, 3) > MOST_CORES;
}

void
tare_conduct_init (TareConduct *conduct)
{
  *conduct = (TareConduct){
    .rehearsed = g_array_new (FALSE, FALSE, sizeof (TareLap)),
    .measured = g_array_new (FALSE, FALSE, sizeof (TareLap)),
  };
}

void
tare_conduct_clear (TareConduct *conduct)
{
  g_clear_pointer (&conduct->rehearsed, g_array_unref);
  g_clear_pointer (&conduct->measured, g_array_unref);
}

void
tare_conduct_add_count (TareConduct *conduct, double count)
{
  conduct->count_varies |= conduct->count != 0 && fabs (count / conduct->count - 1) > COUNT_TOLERANCE;
  conduct->count = count;
}

double
tare_conduct_find_least_time (const TareConduct *conduct, TareClock clock)
{
  return find_quartile (conduct->rehearsed, clock == TARE_CLOCK_CPU ? get_cpu_time : get_wall_time, 0);
}

/* Executions that were counted or ran in a duet took longer than they do alone, but the first never did. */
double
tare_conduct_get_duration (const TareConduct *conduct)
{
  return find_quartile (conduct->rehearsed, get_wall_time, conduct->count > 0 ? 0 : 2);
}

static const char *
find_refusal (const TareTiming *timing, const TareConduct *baseline, const TareConduct *candidate)
{
  if (timing->is_duet && (uses_several_cores (baseline) || uses_several_cores (candidate)))
    return N_ ("The command uses several cores, and a duet would confine it to one. Wall time was measured "
               "instead, in turns.");
  if (waits_more (baseline, candidate) || waits_more (candidate, baseline))
    return N_ ("One side waits more than the other, which CPU time cannot see. Wall time was measured "
               "instead, in turns.");
  return NULL;
}

void
tare_timing_settle (TareTiming *timing, const TareConduct *baseline, const TareConduct *candidate)
{
  const char *refusal = timing->clock == TARE_CLOCK_CPU ? find_refusal (timing, baseline, candidate) : NULL;

  if (refusal != NULL)
    *timing = (TareTiming){ .clock = TARE_CLOCK_WALL, .refusal = refusal };
  if (baseline->count_varies || candidate->count_varies)
    timing->is_exact = FALSE;
}

/* Returns how often an execution gave up its processor on average, and adds that figure's variance to
 * @variance. */
static double
average_switches (const GArray *laps, double *variance)
{
  double sum = 0, squares = 0;

  for (guint i = 0; i < laps->len; i++)
    sum += get_switches (&g_array_index (laps, TareLap, i));
  for (guint i = 0; i < laps->len; i++)
    squares += pow (get_switches (&g_array_index (laps, TareLap, i)) - sum / laps->len, 2);
  *variance += squares / laps->len / (laps->len - 1.0);
  return sum / laps->len;
}

/* The rehearsals are too few to show a command that waits only now and then. */
static gboolean
switched_unequally (const GArray *baseline, const GArray *candidate)
{
  double variance = 0;
  double first = average_switches (baseline, &variance), second = average_switches (candidate, &variance);

  return fabs (first - second) > 3 * sqrt (variance) + 0.1 * MIN (first, second);
}

static void
add_cpu_caveats (const TareConduct *baseline, const TareConduct *candidate, TareResultSet *set)
{
  double idle_share = MAX (find_quartile (baseline->rehearsed, get_idle_share, 2),
                           find_quartile (candidate->rehearsed, get_idle_share, 2));
  g_autofree char *percentage = g_strdup_printf ("%.0f%%", 100 * idle_share);

  if (uses_several_cores (baseline) || uses_several_cores (candidate))
    tare_result_set_add_caveat (set,
                                N_ ("The command uses several cores. CPU time adds up their work, and does "
                                    "not say how long it takes; "
                                    "--clock wall does."),
                                NULL);
  else if (uses_several_cores_at_times (baseline) || uses_several_cores_at_times (candidate))
    tare_result_set_add_caveat (
        set,
        N_ ("At times the command has work for several cores. CPU time cannot see how "
            "well that is spread; --clock wall does."),
        NULL);
  if (waits (baseline) || waits (candidate))
    tare_result_set_add_caveat (
        set, N_ ("The command waits for about %s of its time, which CPU time cannot see; --clock wall does."),
        percentage);
  else if (switched_unequally (baseline->measured, candidate->measured))
    tare_result_set_add_caveat (
        set, N_ ("One side waited more often than the other, which CPU time cannot see; --clock wall does."),
        NULL);
}

static gboolean
has_escapes (const GArray *laps)
{
  for (guint i = 0; i < laps->len; i++)
    if (g_array_index (laps, TareLap, i).has_escapes)
      return TRUE;
  return FALSE;
}

static gboolean
left_processes (const TareConduct *conduct)
{
  return has_escapes (conduct->rehearsed) || has_escapes (conduct->measured);
}

void
tare_timing_add_caveats (const TareTiming *timing, const TareConduct *baseline, const TareConduct *candidate,
                         TareResultSet *set)
{
  if (timing->refusal != NULL)
    tare_result_set_add_caveat (set, timing->refusal, NULL);
  if (timing->clock == TARE_CLOCK_CPU)
    add_cpu_caveats (baseline, candidate, set);
  if (timing->clock == TARE_CLOCK_INSTRUCTIONS)
    tare_result_set_add_caveat (
        set, N_ ("Instructions are no verdict on time: they show neither cache misses nor waiting."), NULL);
  if (timing->clock == TARE_CLOCK_INSTRUCTIONS && !timing->is_exact)
    tare_result_set_add_caveat (
        set,
        N_ ("The count differs from one execution to the next, as with threads or random seeds, so it is not "
            "exact."),
        NULL);
  if (left_processes (baseline) || left_processes (candidate))
    tare_result_set_add_caveat (
        set,
        N_ ("The command started processes that left its process group and outlived it. They were neither "
            "measured nor ended, and may have disturbed later executions."),
        NULL);
}
