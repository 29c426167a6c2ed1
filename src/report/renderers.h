/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "report/report.h"

/* The formats behind tare_report_render(). Each writes a whole report into the empty @out. */

void tare_render_text (GString *out, const TareComparison *comparison, const TareReportOptions *options);
void tare_render_markdown (GString *out, const TareComparison *comparison, const TareReportOptions *options);
void tare_render_json (GString *out, const TareComparison *comparison, const TareReportOptions *options);
void tare_render_csv (GString *out, const TareComparison *comparison, const TareReportOptions *options);
void tare_render_samples (GString *out, const TareComparison *comparison, const TareReportOptions *options);

/* The same for one row. */
void tare_render_row_samples (GString *out, const TareRow *row);
