/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/bisection.h"
#include "report/report.h"

/* A search that has ended. It borrows what it points to. */
typedef struct
{
  const TareBisection *bisection;
  const char *next_command; /* would explain the commit, or settle the suspects; may be NULL */
} TareBisectionReport;

/* The TareRenderFunc of a TareBisectionReport. */
void tare_render_bisection (GString *out, gconstpointer report, const TareReportOptions *options);
