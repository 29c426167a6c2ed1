/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/gate.h"

/* Leaves room for the headline and for saying what was left out. */
#define TARE_REPORT_LEAST_MAX_SIZE 1000

typedef enum
{
  TARE_REPORT_TEXT,
  TARE_REPORT_MARKDOWN,
  TARE_REPORT_JSON,
  TARE_REPORT_CSV,     /* a line for each row */
  TARE_REPORT_SAMPLES, /* CSV with a line for each sample */
} TareReportFormat;

typedef struct
{
  TareReportFormat format;
  gboolean changes_only;  /* leaves out the rows that hold no news */
  gboolean verbose;       /* keeps every row and note of text and Markdown in view */
  gboolean in_english;    /* whatever the locale */
  TareGate gate;          /* whose outcome opens text and Markdown; 0 for none */
  gboolean private_facts; /* keeps host names, command lines and home paths */
  gsize max_size;         /* of Markdown, in UTF-16 units; 0 for no limit */
  const char *tag;        /* names Markdown's hidden tag, to tell several reports apart; may be NULL */
  guint width;            /* of text, in columns; 0 for as wide as it takes */
  gboolean color;         /* of text */

  const char *rerun_command; /* would settle what is in doubt; may be NULL */
  double rerun_seconds;      /* about how long that takes; NAN if it runs until settled */

  const char *reopen_command;  /* shows the experiment that has measured it already, in text; may be NULL */
  const char *profile_command; /* would name the function behind a regression; may be NULL */
  const char *search_command;  /* would name its commit, and is offered in text; may be NULL */
  const char *rank_command;    /* is offered in text if the candidate has variants; may be NULL */
  GHashTable *search_commands; /* by TareTrendFinding, to complete those of a history's text; may be NULL */

  GString *document; /* empty, to receive what Markdown is written from (markdown/document.h); may be NULL */
} TareReportOptions;

/* The options that both fronts start from. */
TareReportOptions tare_report_get_defaults (TareReportFormat format);

/* Whether @command, which may be NULL, holds nothing private. With its paths hidden it would no longer run.
 */
gboolean tare_report_can_show_command (const char *command, const TareReportOptions *options);

/* Returns the whole report, ending in a newline. JSON and CSV are the same in every locale. Any thread may
 * call this. */
char *tare_report_render (const TareComparison *comparison, const TareReportOptions *options);

/* Writes a report on anything else, in the format of @options. */
typedef void (*TareRenderFunc) (GString *out, gconstpointer subject, const TareReportOptions *options);

/* The one for a TareComparison. */
void tare_render_comparison (GString *out, gconstpointer comparison, const TareReportOptions *options);

/* Returns what @render writes, in the locale that @options call for. */
char *tare_report_render_with (TareRenderFunc render, gconstpointer subject,
                               const TareReportOptions *options);

/* Returns the samples of one row, as TARE_REPORT_SAMPLES writes those of all. */
char *tare_report_render_row_samples (const TareComparison *comparison, const TareRow *row);
