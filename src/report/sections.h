/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "report/report.h"
#include "wording/certainty.h"

typedef enum
{
  TARE_TABLE_COMPARED,
  TARE_TABLE_BUDGETS,
  TARE_TABLE_ALONE, /* there is no baseline */
  TARE_N_TABLES,
} TareTableKind;

/* One table of a report for people. A row with a budget is in two sections. */
typedef struct
{
  const char *title;
  TareTableKind table;
  TareVerdict verdict;
  TareCertainty certainty;
  TareTone tone;
  gboolean is_minor;                      /* it holds no change, so --changes-only leaves it out */
  gboolean is_in_view;                    /* otherwise Markdown folds it, and text only counts it */
  gboolean (*holds) (const TareRow *row); /* NULL where verdict and certainty choose the rows */
  const char *symbol;                     /* leads each row; may be empty */
  GPtrArray *rows;                        /* TareRow, borrowed; never empty */
} TareSection;

/* Returns the TareSection that @options keep, those in view first, and the most pressing of each. */
GArray *tare_sections_new (const TareComparison *comparison, const TareReportOptions *options);

guint tare_sections_count_rows (const GArray *sections);

/* "Regressions (2)". Free it. */
char *tare_section_describe_title (const TareSection *section);

/* Whether @row is in any section that @options keep. */
gboolean tare_report_includes_row (const TareReportOptions *options, const TareRow *row);
