/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stats/median-bootstrap.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_rng.h>
#include <math.h>
#include <pthread.h>

#include "stats/order.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (gsl_rng, gsl_rng_free)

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
} Draws;

struct TareMedianBootstrap
{
  pthread_mutex_t lock; /* guards draws; ThreadSanitizer cannot see a GMutex */
  GHashTable *draws;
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
  g_free (draws);
}

TareMedianBootstrap *
tare_median_bootstrap_new (void)
{
  TareMedianBootstrap *bootstrap = g_new (TareMedianBootstrap, 1);

  pthread_mutex_init (&bootstrap->lock, NULL);
  bootstrap->draws = g_hash_table_new_full (hash_draws, is_same_draws, free_draws, NULL);
  return bootstrap;
}

void
tare_median_bootstrap_free (TareMedianBootstrap *bootstrap)
{
  g_hash_table_unref (bootstrap->draws);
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

gboolean
tare_median_bootstrap_resample (TareMedianBootstrap *bootstrap, TareSpan first, TareSpan second,
                                double *changes, guint n_resamples)
{
  const MiddleRanks *first_ranks = get_draws (bootstrap, (Draws){ first.n, n_resamples, 0 })->ranks;
  const MiddleRanks *second_ranks = get_draws (bootstrap, (Draws){ second.n, n_resamples, 1 })->ranks;
  gboolean is_defined = TRUE;

  for (guint i = 0; i < n_resamples; i++)
    {
      /* Twice the medians, which have the same ratio. */
      double from = first.values[first_ranks[i].lower] + first.values[first_ranks[i].upper];
      double to = second.values[second_ranks[i].lower] + second.values[second_ranks[i].upper];

      changes[i] = (to - from) / from;
      is_defined &= from > 0 && isfinite (changes[i]);
    }
  return is_defined;
}

void
tare_median_bootstrap_resample_one (TareMedianBootstrap *bootstrap, TareSpan sorted, double *medians,
                                    guint n_resamples)
{
  const MiddleRanks *ranks = get_draws (bootstrap, (Draws){ sorted.n, n_resamples })->ranks;

  for (guint i = 0; i < n_resamples; i++)
    medians[i] = (sorted.values[ranks[i].lower] + sorted.values[ranks[i].upper]) / 2;
}

/* Returns the median at @position of all resamples, of values that ascend from @first once multiplied by
 * @step. */
static double
find_end (const Draws *lowest, const double *first, int step, double position)
{
  g_autofree double *medians = g_new (double, lowest->n_ranks);

  for (guint i = 0; i < lowest->n_ranks; i++)
    medians[i] =
        step * (first[step * (gssize) lowest->ranks[i].lower] + first[step * (gssize) lowest->ranks[i].upper])
        / 2;
  return step * tare_select_quantile (medians, lowest->n_ranks, position / (lowest->n_ranks - 1));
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
  *low = find_end (lowest, values, 1, position);
  *high = find_end (lowest, values + n - 1, -1, position);
  return (values[(n - 1) / 2] + values[n / 2]) / 2;
}
