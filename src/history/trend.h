/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "history/timeline.h"

/* One benchmark at one moment, in the trend's unit. */
typedef struct
{
  guint moment; /* an index of the timeline's */
  guint line;   /* an index of the trend's */
  guint n_runs;
  double value;
  double low; /* the quartiles; NAN without samples */
  double high;
} TareTrendPoint;

/* The points that can be compared: those of one machine and one version of the benchmark. */
typedef struct
{
  guint machine;
  guint64 workload;
  guint n_points;
  guint first; /* indices of the trend's points */
  guint last;
} TareTrendLine;

/* A step or a creep. Its places are indices of the trend's points, all on one line. */
typedef struct
{
  guint index; /* the first that changed */
  guint good;  /* the change came after this one, and by the next; or a creep ran from the one to the other */
  guint bad;
  double before; /* the levels on either side */
  double after;
  double change; /* as a fraction; infinite from zero */
  gboolean is_gradual;
  gboolean is_regression;
  gboolean is_accepted;
} TareTrendFinding;

/* The level of a line between two of its points, which slopes only along a creep. */
typedef struct
{
  guint first;
  guint last;
  double start;
  double end;
  double below; /* how far the usual noise reaches from it, as differences */
  double above;
} TareTrendLevel;

/* One benchmark and metric over a timeline. It may be filled on any thread, and then never changes. */
typedef struct
{
  char *name; /* these two are NULL unless it is part of a history */
  char *metric;
  char *unit;
  TareBetter better;
  gboolean is_exact;
  gboolean has_siblings;        /* the benchmark has other metrics */
  gboolean has_incidental_name; /* which may be a command or a path */
  char *accept_reason;          /* from tare.ini, or NULL */

  TareTimeline *timeline;
  GArray *points;   /* TareTrendPoint, oldest first */
  GArray *lines;    /* TareTrendLine, in the order of their first points */
  GArray *findings; /* TareTrendFinding, oldest first; these two stay empty until it is judged (findings.h) */
  GArray *levels;   /* TareTrendLevel */
} TareTrend;

TareTrend *tare_trend_new (const TareTimeline *timeline, const char *unit);
void tare_trend_free (TareTrend *trend);

/* Appends @point, and puts it on the line of its moment's machine and of @workload. */
void tare_trend_add (TareTrend *trend, TareTrendPoint point, guint64 workload);

/* Whether two trends of histories have the same name and metric. */
gboolean tare_trend_is_of_same_benchmark (const TareTrend *trend, const TareTrend *other);

/* Whether dates can label its points: it was measured in its order, and over some days. */
gboolean tare_trend_suits_dates (const TareTrend *trend);

static inline const TareTrendPoint *
tare_trend_get_point (const TareTrend *trend, gsize index)
{
  return &g_array_index (trend->points, TareTrendPoint, index);
}

/* The moment of the point at @index. */
static inline const TareMoment *
tare_trend_get_moment (const TareTrend *trend, gsize index)
{
  return tare_timeline_get_moment (trend->timeline, tare_trend_get_point (trend, index)->moment);
}

static inline const TareTrendLine *
tare_trend_get_line (const TareTrend *trend, guint index)
{
  return &g_array_index (trend->lines, TareTrendLine, index);
}

static inline const TareTrendFinding *
tare_trend_get_finding (const TareTrend *trend, gsize index)
{
  return &g_array_index (trend->findings, TareTrendFinding, index);
}

/* The line of the newest point, of which there must be one. */
static inline const TareTrendLine *
tare_trend_get_newest_line (const TareTrend *trend)
{
  return tare_trend_get_line (trend, tare_trend_get_point (trend, trend->points->len - 1)->line);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareTrend, tare_trend_free)
