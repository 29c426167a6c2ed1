/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "history/history.h"
#include "plot/export/export.h"
#include "rank/ranking.h"
#include "report/report.h"

typedef enum
{
  TARE_COLOR_AUTO,
  TARE_COLOR_ALWAYS,
  TARE_COLOR_NEVER,
} TareColorChoice;

/* What the options of cli/output-options.h ask for: the report, plots, publishing and the gate. It owns its
 * strings, but not those of @report. */
typedef struct
{
  TareReportOptions report;
  gboolean is_comparison;
  gboolean has_format;
  gboolean has_max_size;
  TareColorChoice color;
  char *path;
  char *tag;
  char *document_path;
  gboolean allow_missing;
  char *plots_folder;
  TareExportOptions plots;
  GStrv words;
  gint64 start_time;
} TareOutput;

/* @words are those of the command, from its name on. */
TareOutput *tare_output_new (char **words);
void tare_output_free (TareOutput *output);

/* Checks what can be checked before there is a comparison, so that no long measurement is wasted. */
gboolean tare_output_check (const TareOutput *output, GError **error);

/* Fails if the report would replace one of @paths, a NULL-ended list of what it is about. */
gboolean tare_output_spare_files (const TareOutput *output, const char *const *paths, GError **error);

/* Whether the report is text, the only kind that offers commands from the store. */
gboolean tare_output_is_text (const TareOutput *output);

/* Does all that was asked, prints any error, and returns the exit status. */
int tare_output_emit (const TareOutput *output, const TareComparison *comparison);

/* Writes a report on something other than a comparison, as text, Markdown or JSON. */
gboolean tare_output_write (const TareOutput *output, TareRenderFunc render, gconstpointer subject,
                            GError **error);

/* The check and the rest for a ranking. The check refuses those options of a comparison that a ranking cannot
 * follow. */
gboolean tare_output_check_ranking (const TareOutput *output, GError **error);
int tare_output_emit_ranking (const TareOutput *output, const TareRanking *ranking);

/* And for a history that has trends. */
int tare_output_emit_history (const TareOutput *output, const TareHistory *history);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareOutput, tare_output_free)
