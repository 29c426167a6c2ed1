/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "rank/luck.h"

#include "stats/order.h"

/* With fewer cases, a variant that differs between them cannot be told from one that is noisy. */
#define LEAST_CASES 4

/* Real curves bend too, at each cache and each change of algorithm. No bend counts for more luck than this.
 */
#define LARGEST_BEND 0.12

static void
add_member (GArray *members, double change)
{
  if (isfinite (change))
    g_array_append_vals (members, &(TareMovement){ change }, 1);
}

/* In a sweep a gap may well grow with size, so luck is how far it lies off the line through its neighbours.
 */
static void
add_bends (GArray *members, const TareContest *contest, const double *gaps)
{
  for (guint i = 1; i + 1 < contest->n_cases; i++)
    {
      double bend = (gaps[i - 1] - 2 * gaps[i] + gaps[i + 1]) / sqrt (6);

      add_member (members, CLAMP (bend, -LARGEST_BEND, LARGEST_BEND));
    }
}

static void
add_deviations (GArray *members, const TareContest *contest, double *gaps)
{
  gsize n = 0;

  for (guint i = 0; i < contest->n_cases; i++)
    if (isfinite (gaps[i]))
      gaps[n++] = gaps[i];
  if (n < LEAST_CASES)
    return;

  double usual = tare_select_quantile (gaps, n, 0.5);

  for (gsize i = 0; i < n; i++)
    add_member (members, gaps[i] - usual);
}

TareScreen *
tare_contest_estimate_luck (const TareContest *contest)
{
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (TareMovement));
  g_autofree double *gaps = g_new (double, contest->n_cases);

  for (guint variant = 1; variant < contest->n_variants && contest->n_cases >= LEAST_CASES; variant++)
    {
      for (guint i = 0; i < contest->n_cases; i++)
        gaps[i] = log (contest->cases[i].contenders[variant].value
                       / contest->cases[i].contenders[variant - 1].value);
      if (contest->is_sweep)
        add_bends (members, contest, gaps);
      else
        add_deviations (members, contest, gaps);
    }

  /* This leaves the width of the samples, with the wide margin that a suite of one gets. */
  if (members->len == 0)
    add_member (members, 0);

  g_autofree const TareMovement **pointers = g_new (const TareMovement *, members->len);

  for (guint i = 0; i < members->len; i++)
    pointers[i] = &g_array_index (members, TareMovement, i);
  return tare_screen_new (pointers, members->len);
}

gboolean
tare_stands_out (const TareScreen *screen, double ratio, const double width[TARE_N_SIDES])
{
  TareMovement movement = { log (ratio), { width[TARE_SIDE_BASELINE], width[TARE_SIDE_CANDIDATE] } };
  double limit = screen != NULL ? tare_screen_get_suite_limit (screen, &movement, NULL) : INFINITY;

  return isnan (ratio) || tare_exceeds (fabs (movement.change), fmin (limit, log (TARE_SCREEN_FOLD)));
}
