/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stats/median-bootstrap.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_rng.h>
#include <math.h>
#include <pthread.h>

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
  guint stream; /* the two sides must be drawn independently, even at one size */
  MiddleRanks *ranks;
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

  return a->n == b->n && a->n_resamples == b->n_resamples && a->stream == b->stream;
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

static const MiddleRanks *
get_ranks (TareMedianBootstrap *bootstrap, guint n, guint n_resamples, guint stream)
{
  Draws wanted = { n, n_resamples, stream };
  Draws *draws;

  pthread_mutex_lock (&bootstrap->lock);
  draws = g_hash_table_lookup (bootstrap->draws, &wanted);
  if (draws == NULL)
    {
      draws = g_memdup2 (&wanted, sizeof wanted);
      draws->ranks = draw_ranks (draws);
      g_hash_table_add (bootstrap->draws, draws);
    }
  pthread_mutex_unlock (&bootstrap->lock);
  return draws->ranks;
}

gboolean
tare_median_bootstrap_resample (TareMedianBootstrap *bootstrap, TareSpan first, TareSpan second,
                                double *changes, guint n_resamples)
{
  const MiddleRanks *first_ranks = get_ranks (bootstrap, first.n, n_resamples, 0);
  const MiddleRanks *second_ranks = get_ranks (bootstrap, second.n, n_resamples, 1);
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
