/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "history/history.h"
#include "plot/view.h"
#include "rank/ranking.h"

/* Plots as image files. None of this needs a display, and a file is written whole or not at all. */

typedef enum
{
  TARE_IMAGE_SVG,
  TARE_IMAGE_PNG,
} TareImageFormat;

/* Reads "svg" or "png", in any letter case. Fails with TARE_ERROR_USAGE. */
gboolean tare_image_format_parse (const char *id, TareImageFormat *format, GError **error);

/* Likewise for the extension of @path. Without one, @format stays as it is. */
gboolean tare_image_format_from_path (const char *path, TareImageFormat *format, GError **error);

/* Takes @image, which is NULL if rendering has already set @error. */
gboolean tare_image_write (const char *path, GBytes *image, GError **error);

typedef struct
{
  TareImageFormat format;
  guint views; /* 1 << TareView for each view wanted; 0 for all. The trend needs a store, so is never one. */
  gboolean all_rows;      /* otherwise only the changed rows, or every row where there is no baseline */
  gboolean private_facts; /* keep home folders, in images and in the names of files */
} TareExportOptions;

/* Writes overview.svg, and NAME-VIEW.svg for each view that has something to show of each row, into @folder,
 * which is created if need be. Names are safe and unique on any file system. Returns the paths written, the
 * overview first, or NULL on failure. */
GPtrArray *tare_export_plots (const TareComparison *comparison, const char *folder,
                              const TareExportOptions *options, GError **error);

/* Likewise NAME-METRIC-ranking.svg for each contest. */
GPtrArray *tare_export_ranking (const TareRanking *ranking, const char *folder,
                                const TareExportOptions *options, GError **error);

/* Likewise NAME-trend.svg for each trend that has a finding, or for all. The views do not count. */
GPtrArray *tare_export_history (const TareHistory *history, const char *folder,
                                const TareExportOptions *options, GError **error);

/* The start of a file name for @row that is safe on any file system, such as "Parser_Large-Time". */
char *tare_export_name_row (const TareRow *row, gboolean keep_private);
