/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "plot/samples.h"
#include "plot/scene/scene.h"

/* The shapes of distributions. Both sides share one bandwidth or one set of bins, and one height scale, even
 * where they are drawn in separate panels. */

typedef struct
{
  const TareScale *scale;
  double top;
  double bottom;
  gboolean shows[TARE_N_SIDES];
} TarePanel;

/* A side whose samples do not vary gets a stem, and one that has only a summary gets a box. */
void tare_add_densities (TareScene *scene, const TareSamples *samples, const TarePanel *panel);
void tare_add_histograms (TareScene *scene, const TareSamples *samples, const TarePanel *panel);

/* Bins of sorted values that cover a scale. */
typedef struct
{
  GArray *edges; /* double, ascending; one more than there are bins */
  guint n_bins;
} TareBins;

/* The bins are about @width wide (in logarithms on a log scale) if that leaves them legible, and start at
 * round values. */
TareBins tare_bins_choose (const TareScale *scale, double width, gboolean is_whole);
void tare_bins_clear (TareBins *bins);
gsize tare_bins_count (const TareBins *bins, guint bin, const double *sorted, gsize n);

/* The greatest share of the values that any bin holds. */
double tare_bins_find_peak (const TareBins *bins, const double *sorted, gsize n);

/* Adds the bars, those with the share @peak reaching the top of @panel. */
void tare_add_bars (TareScene *scene, const TareBins *bins, const double *sorted, gsize n, double peak,
                    const TarePanel *panel, TarePen pen);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TareBins, tare_bins_clear)
