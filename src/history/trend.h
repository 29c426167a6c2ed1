/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

typedef enum
{
  TARE_TREND_WAS_BASELINE = 1 << 0, /* is, or once was, the project's baseline */
  TARE_TREND_IS_BASELINE = 1 << 1,  /* is the baseline of the comparison on show */
  TARE_TREND_IS_CANDIDATE = 1 << 2, /* is its candidate */
} TareTrendFlags;

/* One benchmark in one stored set. */
typedef struct
{
  gint64 set_id;
  char *label;
  gint64 date; /* in Unix seconds; 0 if unknown */
  TareTrendFlags flags;
  double median;
  double low; /* the quartiles; NAN where the set has no samples */
  double high;
  guint n_runs;
} TareTrendPoint;

/* One benchmark over the stored history, oldest first. It may be filled on any thread. */
typedef struct
{
  char *unit;
  GArray *points; /* TareTrendPoint */
} TareTrend;

/* @unit is that of the row. */
TareTrend *tare_trend_new (const char *unit);
void tare_trend_free (TareTrend *trend);

/* Appends @point, whose figures are in the trend's unit, with a copy of @label. */
void tare_trend_add (TareTrend *trend, TareTrendPoint point, const char *label);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareTrend, tare_trend_free)
