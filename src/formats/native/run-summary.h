/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"

/* Run summaries, one record per scripted run on a device, whether they come as JSON or as a table. */

typedef enum
{
  /* The first five are the TareLabel that name the row. */
  TARE_SUMMARY_SCENARIO,
  TARE_SUMMARY_SCENE,
  TARE_SUMMARY_DEVICE,
  TARE_SUMMARY_PLATFORM,
  TARE_SUMMARY_ORIGIN,
  TARE_SUMMARY_EVENT_ID,
  TARE_SUMMARY_BUILD,
  TARE_SUMMARY_PAIR_ID,
  TARE_SUMMARY_N_TEXTS,
} TareSummaryText;

typedef enum
{
  TARE_SUMMARY_ORDER,
  TARE_SUMMARY_P95,
  TARE_SUMMARY_SAMPLES,
  TARE_SUMMARY_EXPECTED_SAMPLES,
  TARE_SUMMARY_FRAME_BUDGET,
  TARE_SUMMARY_OVER_BUDGET_SHARE,
  TARE_SUMMARY_MEMORY,
  TARE_SUMMARY_GC_ALLOC,
  TARE_SUMMARY_SCENE_LOAD,
  TARE_SUMMARY_N_FIGURES,
} TareSummaryFigure;

typedef struct
{
  const char *key;
  const char *unit;
  const char *extra_metric; /* NULL unless the figure is one */
} TareSummaryFigureInfo;

#define TARE_SUMMARY_FRAMES_KEY "frames_ms"
#define TARE_SUMMARY_GC_AVAILABLE_KEY "gc_alloc_available"
#define TARE_SYNTHETIC_ORIGIN "synthetic_demo"

extern const char *const tare_summary_text_keys[TARE_SUMMARY_N_TEXTS];
extern const TareSummaryFigureInfo tare_summary_figures[TARE_SUMMARY_N_FIGURES];

/* Returns a name or id as the reader keeps it: composed and trimmed, and NULL if it is absent or empty. */
char *tare_summary_tidy_text (const char *text);

/* One record as its file has it. It owns nothing. */
typedef struct
{
  guint line;
  const char *texts[TARE_SUMMARY_N_TEXTS]; /* NULL where absent */
  double figures[TARE_SUMMARY_N_FIGURES];  /* NAN where absent */
  gboolean has_p95;                        /* even if it is not finite */
  gboolean is_gc_available;
  const TareRun *frames; /* in ms; NULL where absent */
} TareRunSummary;

/* Turns records into the sets of an input, counting a repeated event or batch once. */
typedef struct TareSummaries TareSummaries;

TareSummaries *tare_summaries_new (TareInput *input);
void tare_summaries_free (TareSummaries *summaries);

/* Looks at the columns of @table that are no key of a run summary, which may tell rows apart. Returns whether
 * there are any. If so, @table must outlive @summaries, and stand at each record when that is added. */
gboolean tare_summaries_follow_table (TareSummaries *summaries, const TareTable *table);

gboolean tare_summaries_add (TareSummaries *summaries, const TareRunSummary *record, GError **error);

/* Adds the caveats that concern the whole file. */
void tare_summaries_finish (const TareSummaries *summaries);

/* The records added between these two calls are one batch. */
void tare_summaries_begin_batch (TareSummaries *summaries, const char *id);
gboolean tare_summaries_end_batch (TareSummaries *summaries, guint line, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareSummaries, tare_summaries_free)
