/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stats/median-bootstrap.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "stats/bootstrap.h"
#include "stats/order.h"

#define BOUNDING_CHANGES 6

/* The two middle values of a resample, as indexes into the sorted data. They are equal for an odd size. */
typedef struct
{
  guint32 lower;
  guint32 upper;
} MiddleRanks;

typedef struct
{
  guint n;
  guint n_resamples;
  guint stream;   /* the two sides must be drawn independently, even at one size */
  guint n_lowest; /* how many of the lowest medians are wanted; 0 for all */
  MiddleRanks *ranks;
  guint n_ranks;
  guint *counts; /* of the lowest, equal ranks stand once, in ascending order, and these say how often they
                    came */
  guint n_counted;
} Draws;

/* One resample of both sides. */
typedef struct
{
  MiddleRanks first;
  MiddleRanks second;
  double tendency; /* towards the tail that it is kept for; lower is further out */
} RankPair;

/* The resamples that can give the @n_wanted lowest or highest changes between sides of two sizes. */
typedef struct
{
  guint n_first;
  guint n_second;
  guint n_resamples;
  guint n_wanted;
  guint n_uses;
  GArray *low; /* RankPair; both are NULL until they are worth finding */
  GArray *high;
} Tails;

struct TareMedianBootstrap
{
  pthread_mutex_t lock; /* guards the tables; ThreadSanitizer cannot see a GMutex */
  GHashTable *draws;
  GHashTable *tails;
};

static guint
hash_draws (gconstpointer data)
{
  const Draws *draws = data;

  return draws->n * 2 + draws->stream;
}

static gboolean
is_same_draws (gconstpointer first, gconstpointer second)
{
  const Draws *a = first, *b = second;

  return a->n == b->n && a->n_resamples == b->n_resamples && a->stream == b->stream
         && a->n_lowest == b->n_lowest;
}

static void
free_draws (gpointer data)
{
  Draws *draws = data;

  g_free (draws->ranks);
  g_free (draws->counts);
  g_free (draws);
}

static guint
hash_tails (gconstpointer data)
{
  const Tails *tails = data;

  return tails->n_first * 1009 + tails->n_second;
}

static gboolean
is_same_tails (gconstpointer first, gconstpointer second)
{
  const Tails *a = first, *b = second;

  return a->n_first == b->n_first && a->n_second == b->n_second && a->n_resamples == b->n_resamples
         && a->n_wanted == b->n_wanted;
}

static void
free_tails (gpointer data)
{
  Tails *tails = data;

  g_clear_pointer (&tails->low, g_array_unref);
  g_clear_pointer (&tails->high, g_array_unref);
  g_free (tails);
}

TareMedianBootstrap *
tare_median_bootstrap_new (void)
{
  TareMedianBootstrap *bootstrap = g_new (TareMedianBootstrap, 1);

  pthread_mutex_init (&bootstrap->lock, NULL);
  bootstrap->draws = g_hash_table_new_full (hash_draws, is_same_draws, free_draws, NULL);
  bootstrap->tails = g_hash_table_new_full (hash_tails, is_same_tails, free_tails, NULL);
  return bootstrap;
}

void
tare_median_bootstrap_free (TareMedianBootstrap *bootstrap)
{
  g_hash_table_unref (bootstrap->draws);
  g_hash_table_unref (bootstrap->tails);
  pthread_mutex_destroy (&bootstrap->lock);
  g_free (bootstrap);
}

/* The k-th smallest of n uniform draws is Beta(k, n + 1 - k), and the next is the least of those above it. */
static MiddleRanks *
draw_ranks (const Draws *draws)
{
  g_autoptr (gsl_rng) random = gsl_rng_alloc (gsl_rng_taus2);
  MiddleRanks *ranks = g_new (MiddleRanks, draws->n_resamples);
  guint n = draws->n, k = (n + 1) / 2;

  gsl_rng_set (random, hash_draws (draws));
  for (guint i = 0; i < draws->n_resamples; i++)
    {
      double lower = gsl_ran_beta (random, k, n + 1 - k);
      double upper = n % 2 == 1 ? lower : 1 - (1 - lower) * pow (gsl_rng_uniform_pos (random), 1.0 / (n - k));

      ranks[i] = (MiddleRanks){ MIN ((guint32) (lower * n), n - 1), MIN ((guint32) (upper * n), n - 1) };
    }
  return ranks;
}

static int
compare_ranks (const void *first, const void *second)
{
  const MiddleRanks *a = first, *b = second;
  gint64 order = ((gint64) a->lower + a->upper) - ((gint64) b->lower + b->upper);

  return order != 0 ? (order > 0) - (order < 0) : (a->lower > b->lower) - (a->lower < b->lower);
}

static void
count_equal_ranks (Draws *draws)
{
  qsort (draws->ranks, draws->n_ranks, sizeof (MiddleRanks), compare_ranks);
  draws->n_counted = draws->n_ranks;
  draws->counts = g_new0 (guint, draws->n_counted);
  draws->n_ranks = 0;
  for (guint i = 0; i < draws->n_counted; i++)
    {
      if (i == 0 || compare_ranks (&draws->ranks[i], &draws->ranks[draws->n_ranks - 1]) != 0)
        draws->ranks[draws->n_ranks++] = draws->ranks[i];
      draws->counts[draws->n_ranks - 1]++;
    }
}

/* Keeps those of @all that may give the draws->n_lowest lowest medians, whatever the data. */
static void
keep_lowest (Draws *draws, const Draws *all)
{
  g_autofree double *uppers = g_new (double, all->n_ranks);

  for (guint i = 0; i < all->n_ranks; i++)
    uppers[i] = all->ranks[i].upper;

  /* That many medians are at most the value of this rank, so it can stand for all that start from there. */
  guint32 bound = (guint32) tare_select (uppers, all->n_ranks, draws->n_lowest - 1);
  guint n_within = 0;

  draws->ranks = g_new (MiddleRanks, all->n_ranks);
  for (guint i = 0; i < all->n_ranks; i++)
    if (all->ranks[i].lower < bound)
      {
        draws->ranks[draws->n_ranks++] = all->ranks[i];
        n_within += all->ranks[i].upper <= bound;
      }
  for (; n_within < draws->n_lowest; n_within++)
    draws->ranks[draws->n_ranks++] = (MiddleRanks){ bound, bound };
  count_equal_ranks (draws);
  draws->ranks = g_renew (MiddleRanks, draws->ranks, draws->n_ranks);
}

static const Draws *
get_draws_locked (TareMedianBootstrap *bootstrap, Draws wanted)
{
  Draws *draws = g_hash_table_lookup (bootstrap->draws, &wanted);

  if (draws != NULL)
    return draws;

  draws = g_memdup2 (&wanted, sizeof wanted);
  if (wanted.n_lowest > 0)
    keep_lowest (draws, get_draws_locked (bootstrap, (Draws){ wanted.n, wanted.n_resamples, wanted.stream }));
  else
    {
      draws->ranks = draw_ranks (draws);
      draws->n_ranks = draws->n_resamples;
    }
  g_hash_table_add (bootstrap->draws, draws);
  return draws;
}

static const Draws *
get_draws (TareMedianBootstrap *bootstrap, Draws wanted)
{
  pthread_mutex_lock (&bootstrap->lock);

  const Draws *draws = get_draws_locked (bootstrap, wanted);

  pthread_mutex_unlock (&bootstrap->lock);
  return draws;
}

/* Twice the median, which gives the same ratios. */
static inline double
add_middles (TareSpan sorted, MiddleRanks ranks)
{
  return sorted.values[ranks.lower] + sorted.values[ranks.upper];
}

gboolean
tare_median_bootstrap_resample (TareMedianBootstrap *bootstrap, TareSpan first, TareSpan second,
                                double *changes, guint n_resamples)
{
  const MiddleRanks *first_ranks = get_draws (bootstrap, (Draws){ first.n, n_resamples, 0 })->ranks;
  const MiddleRanks *second_ranks = get_draws (bootstrap, (Draws){ second.n, n_resamples, 1 })->ranks;
  gboolean is_defined = TRUE;

  for (guint i = 0; i < n_resamples; i++)
    {
      double from = add_middles (first, first_ranks[i]);

      changes[i] = (add_middles (second, second_ranks[i]) - from) / from;
      is_defined &= from > 0 && isfinite (changes[i]);
    }
  return is_defined;
}

/* Whether @a gives no larger a change than @b, whatever the positive data. */
static inline gboolean
is_at_most (const RankPair *a, const RankPair *b)
{
  return (a->second.lower <= b->second.lower) & (a->second.upper <= b->second.upper)
         & (a->first.lower >= b->first.lower) & (a->first.upper >= b->first.upper);
}

static int
compare_tendencies (gconstpointer first, gconstpointer second)
{
  const RankPair *a = first, *b = second;

  return (a->tendency > b->tendency) - (a->tendency < b->tendency);
}

/* Leaves out each resample that enough others are sure to outdo: 7 of 8 at the default settings. */
static GArray *
find_tail (TareMedianBootstrap *bootstrap, const Tails *tails, gboolean is_high)
{
  const MiddleRanks *first =
      get_draws_locked (bootstrap, (Draws){ tails->n_first, tails->n_resamples, 0 })->ranks;
  const MiddleRanks *second =
      get_draws_locked (bootstrap, (Draws){ tails->n_second, tails->n_resamples, 1 })->ranks;
  GArray *tail = g_array_sized_new (FALSE, FALSE, sizeof (RankPair), tails->n_resamples);
  RankPair *pairs = (RankPair *) g_array_set_size (tail, tails->n_resamples)->data;
  guint n_kept = 0;

  for (guint i = 0; i < tail->len; i++)
    {
      double rise = ((double) second[i].lower + second[i].upper) / sqrt (tails->n_second)
                    - ((double) first[i].lower + first[i].upper) / sqrt (tails->n_first);

      pairs[i] = (RankPair){ first[i], second[i], is_high ? -rise : rise };
    }
  g_array_sort (tail, compare_tendencies);

  for (guint i = 0; i < tail->len; i++)
    {
      guint n_further = 0;

      for (guint j = 0; j < n_kept && n_further < tails->n_wanted; j++)
        n_further += is_high ? is_at_most (&pairs[i], &pairs[j]) : is_at_most (&pairs[j], &pairs[i]);
      if (n_further < tails->n_wanted)
        pairs[n_kept++] = pairs[i];
    }
  return g_array_set_size (tail, n_kept);
}

/* Returns NULL until as many rows have asked as finding the tails costs. */
static const Tails *
get_tails (TareMedianBootstrap *bootstrap, Tails wanted)
{
  pthread_mutex_lock (&bootstrap->lock);

  Tails *tails = g_hash_table_lookup (bootstrap->tails, &wanted);

  if (tails == NULL)
    g_hash_table_add (bootstrap->tails, tails = g_memdup2 (&wanted, sizeof wanted));
  if (tails->low == NULL && ++tails->n_uses > tails->n_wanted)
    {
      tails->low = find_tail (bootstrap, tails, FALSE);
      tails->high = find_tail (bootstrap, tails, TRUE);
    }

  gboolean is_ready = tails->low != NULL;

  pthread_mutex_unlock (&bootstrap->lock);
  return is_ready ? tails : NULL;
}

static inline double
get_change (const GArray *tail, guint index, TareSpan first, TareSpan second)
{
  const RankPair *pair = &g_array_index (tail, RankPair, index);
  double from = add_middles (first, pair->first);

  return (add_middles (second, pair->second) - from) / from;
}

/* Returns the change at @position among all resamples, which lies in the low tail or, for a @sign of -1, the
 * high one. */
static double
select_change (const Tails *tails, int sign, TareSpan first, TareSpan second, double position)
{
  const GArray *tail = sign > 0 ? tails->low : tails->high;
  g_autofree double *changes = g_new (double, tail->len);
  double bound = -INFINITY;
  guint n_kept = 0;

  /* The tail is roughly in order, so a few just past those wanted mostly bound them, and spare the rest the
   * selection. */
  for (guint i = tails->n_wanted; i < MIN (tails->n_wanted + BOUNDING_CHANGES, tail->len); i++)
    bound = MAX (bound, sign * get_change (tail, i, first, second));
  for (; n_kept < MIN (tails->n_wanted, tail->len); bound = INFINITY)
    {
      n_kept = 0;
      for (guint i = 0; i < tail->len; i++)
        {
          double change = changes[n_kept] = get_change (tail, i, first, second);

          n_kept += sign * change <= bound;
        }
    }
  return tare_select_between (changes, n_kept,
                              (gsize) position - (sign > 0 ? 0 : tails->n_resamples - n_kept),
                              position - floor (position));
}

/* Within these bounds a change is finite and, even as it is rounded, falls as the first median rises. */
static gboolean
is_orderly (TareSpan first, TareSpan second)
{
  return first.values[0] > 0 && 2 * second.values[0] >= first.values[first.n - 1]
         && isfinite (second.values[second.n - 1] / first.values[0]);
}

gboolean
tare_median_bootstrap_find_change (TareMedianBootstrap *bootstrap, TareSpan first, TareSpan second,
                                   guint n_resamples, double confidence, double *low, double *high)
{
  double share = (1 - confidence) / 2, last = n_resamples - 1;
  const Tails *tails =
      is_orderly (first, second)
          ? get_tails (bootstrap, (Tails){ first.n, second.n, n_resamples, (guint) (share * last) + 3 })
          : NULL;

  if (tails != NULL)
    {
      *low = select_change (tails, 1, first, second, share * last);
      *high = select_change (tails, -1, first, second, (1 - share) * last);
      return TRUE;
    }

  g_autofree double *changes = g_new (double, n_resamples);

  if (!tare_median_bootstrap_resample (bootstrap, first, second, changes, n_resamples))
    return FALSE;
  tare_percentile_interval (changes, n_resamples, confidence, low, high);
  return TRUE;
}

void
tare_median_bootstrap_resample_one (TareMedianBootstrap *bootstrap, TareSpan sorted, double *medians,
                                    guint n_resamples)
{
  const MiddleRanks *ranks = get_draws (bootstrap, (Draws){ sorted.n, n_resamples })->ranks;

  for (guint i = 0; i < n_resamples; i++)
    medians[i] = (sorted.values[ranks[i].lower] + sorted.values[ranks[i].upper]) / 2;
}

typedef struct
{
  double value;
  guint count;
} CountedValue;

static double
get_counted (const CountedValue *sorted, guint n, guint index)
{
  for (; n > 1 && index >= sorted->count; sorted++, n--)
    index -= sorted->count;
  return sorted->value;
}

/* Returns the median at @position of all resamples, of values that ascend from @first once multiplied by
 * @step. */
static double
find_end (const Draws *lowest, const double *first, int step, double position)
{
  g_assert (lowest->n_ranks > 0);

  g_autofree CountedValue *medians = g_new (CountedValue, lowest->n_ranks);

  /* They come nearly in order. */
  for (guint i = 0; i < lowest->n_ranks; i++)
    {
      MiddleRanks ranks = lowest->ranks[i];
      double median = step * (first[step * (gssize) ranks.lower] + first[step * (gssize) ranks.upper]) / 2;
      guint place = i;

      for (; place > 0 && medians[place - 1].value > median; place--)
        medians[place] = medians[place - 1];
      medians[place] = (CountedValue){ median, lowest->counts[i] };
    }

  double index = floor (position), below = get_counted (medians, lowest->n_ranks, (guint) index);

  if (position == index)
    return step * below;

  double above = get_counted (medians, lowest->n_ranks, (guint) index + 1);

  return step * (below + (position - index) * (above - below));
}

/* Sorts all but the @margin lowest and the @margin highest values, which only go to their ends. */
static void
sort_middle (double *values, gsize n, gsize margin)
{
  if (margin > 0)
    {
      tare_select (values, n, margin);
      tare_select (values + margin, n - margin, n - 2 * margin - 1);
    }
  tare_sort (values + margin, n - 2 * margin);
}

double
tare_median_bootstrap_find_interval (TareMedianBootstrap *bootstrap, double *values, gsize n,
                                     guint n_resamples, double confidence, double *low, double *high)
{
  double position = (1 - confidence) / 2 * (n_resamples - 1);
  const Draws *lowest = get_draws (bootstrap, (Draws){ n, n_resamples, .n_lowest = (guint) position + 2 });
  gsize margin = (n - 1) / 2;

  for (guint i = 0; i < lowest->n_ranks; i++)
    margin = MIN (margin, MIN (lowest->ranks[i].lower, n - 1 - lowest->ranks[i].upper));
  sort_middle (values, n, margin);

  /* This rounds as taking a quantile of the lowest does. */
  position = position / (lowest->n_counted - 1) * (lowest->n_counted - 1);
  *low = find_end (lowest, values, 1, position);
  *high = find_end (lowest, values + n - 1, -1, position);
  return (values[(n - 1) / 2] + values[n / 2]) / 2;
}
