/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "plot/plot.h"

/* What plot.c needs of each view. Only the first function is called while there is nothing to show. */
typedef struct
{
  const char *(*explain_absence) (const TarePlot *plot);
  void (*lay_out) (TareScene *scene, const TarePlot *plot);
  char *(*summarize) (const TarePlot *plot);

  /* The span of the values shown, with and without far outliers. */
  void (*find_ranges) (const TarePlot *plot, TareRange *whole, TareRange *bulk);
} TareViewFuncs;

extern const TareViewFuncs tare_distribution_view;
extern const TareViewFuncs tare_percentiles_view;
extern const TareViewFuncs tare_run_order_view;
extern const TareViewFuncs tare_pairs_view;
extern const TareViewFuncs tare_scaling_view;
extern const TareViewFuncs tare_trend_view;

/* For the views of samples: the first accepts a summary in their place, and the second does not. */
const char *tare_plot_require_values (const TarePlot *plot);
const char *tare_plot_require_samples (const TarePlot *plot);
void tare_plot_find_sample_ranges (const TarePlot *plot, TareRange *whole, TareRange *bulk);

/* The TareDescribeFunc of their backdrops. */
char *tare_plot_describe_position (gconstpointer plot, const TareMark *mark, double value);

/* The scale of the view's values before any zoom. */
TareScale tare_plot_scale_values (const TarePlot *plot, double start, double end);

/* These add a zoomable horizontal axis to @scene, of the view's values or of items numbered from 1 to @n. */
const TareScale *tare_plot_add_value_scale (const TarePlot *plot, TareScene *scene, double left,
                                            double right);
const TareScale *tare_plot_add_count_scale (const TarePlot *plot, TareScene *scene, gsize n, double left,
                                            double right);

/* The indices, from 0, of those of @n numbered items that lie on @scale: from @first up to @end. */
void tare_plot_find_visible (const TareScale *scale, gsize n, gsize *first, gsize *end);
