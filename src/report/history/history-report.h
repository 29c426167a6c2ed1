/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "history/history.h"
#include "report/report.h"

/* A TareRenderFunc for a TareHistory that has trends: text, Markdown or JSON. */
void tare_render_history (GString *out, gconstpointer subject, const TareReportOptions *options);

/* The last of those. */
void tare_render_history_json (GString *out, const TareHistory *history, const TareReportOptions *options);
