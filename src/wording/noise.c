/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/noise.h"

#include <glib/gi18n.h>
#include <math.h>

#include "wording/numbers.h"

/* The seed tells the two sides of one self-check from those of two. */
static const char *
get_self_check (const TareResultSet *set)
{
  if (set == NULL || tare_environment_get (set->environment, "self-check") == NULL)
    return NULL;
  return tare_environment_get (set->environment, TARE_FACT_SEED);
}

gboolean
tare_comparison_is_self_check (const TareComparison *comparison)
{
  const char *experiment = get_self_check (comparison->sets[TARE_SIDE_BASELINE]);

  return experiment != NULL
         && g_strcmp0 (experiment, get_self_check (comparison->sets[TARE_SIDE_CANDIDATE])) == 0;
}

double
tare_noise_get_resolution (const TareRow *row)
{
  const TareBootstrapResult *bootstrap = &row->bootstrap;

  if (row->decided_by == TARE_METHOD_SEQUENTIAL)
    return fmax (fabs (row->shown.low), fabs (row->shown.high));
  if (!bootstrap->is_paired || bootstrap->n_batches < row->settings->min_pairs)
    return NAN;
  return fmax (fabs (bootstrap->relative.low), fabs (bootstrap->relative.high));
}

double
tare_noise_suggest_row_threshold (const TareRow *row)
{
  double resolution = tare_noise_get_resolution (row);

  if (isnan (resolution))
    return NAN;

  /* Another experiment's estimate strays by up to half the interval, and its end lies as far again. */
  TareInterval interval = row->decided_by == TARE_METHOD_SEQUENTIAL ? row->shown : row->bootstrap.relative;
  double reach = fmax (resolution, interval.high - interval.low);

  return (floor (reach * 100) + 1) / 100;
}

static double
find_largest (const TareComparison *comparison, double (*get_figure) (const TareRow *))
{
  double largest = NAN;

  for (guint i = 0; i < comparison->n_rows; i++)
    if (!comparison->rows[i].is_extra)
      largest = fmax (largest, get_figure (&comparison->rows[i]));
  return largest;
}

double
tare_noise_suggest_threshold (const TareComparison *comparison)
{
  return find_largest (comparison, tare_noise_suggest_row_threshold);
}

static char *
format_resolution (double resolution)
{
  return tare_format_share (ceil (resolution * 1000) / 1000);
}

char *
tare_noise_describe_row (const TareRow *row)
{
  if (isnan (tare_noise_get_resolution (row)))
    return NULL;

  g_autofree char *resolution = format_resolution (tare_noise_get_resolution (row));
  g_autofree char *threshold = tare_format_share (tare_noise_suggest_row_threshold (row));

  return g_strdup_printf (_ ("Resolves changes above %s; suggested threshold %s."), resolution, threshold);
}

char *
tare_noise_describe (const TareComparison *comparison)
{
  double largest = find_largest (comparison, tare_noise_get_resolution);

  if (isnan (largest))
    return g_strdup (_ ("Self-check: there are too few batches to tell how noisy this machine is."));

  g_autofree char *resolution = format_resolution (largest);
  g_autofree char *threshold = tare_format_share (tare_noise_suggest_threshold (comparison));

  return g_strdup_printf (
      _ ("Self-check: both sides ran the same command, so any difference is noise. This machine "
         "resolves changes above %s; the suggested threshold is %s."),
      resolution, threshold);
}
