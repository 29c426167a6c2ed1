/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "report/cells.h"

/* A Markdown report, and what fitted into it. The comparison must outlive it. */
typedef struct
{
  const TareComparison *comparison;
  TareReportOptions options;
  char *text;
  GPtrArray *caveats; /* the sentences above the tables, in plain text */
  GArray *sections;
  GPtrArray *lines;      /* for each section, a TareCells for each row that fitted */
  guint n_omitted;       /* rows that did not */
  GPtrArray *full_names; /* of the lines that show a short one; the strings are theirs */
} TareMarkdownReport;

TareMarkdownReport *tare_markdown_report_new (const TareComparison *comparison,
                                              const TareReportOptions *options);
void tare_markdown_report_free (TareMarkdownReport *report);

/* The coloured dot that leads a heading, with its space; may be empty. */
const char *tare_markdown_get_light (TareTone tone);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareMarkdownReport, tare_markdown_report_free)
