/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "report/sections.h"

/* Appends a table for each TareSection, within the width of @options and with their columns in line. */
void tare_text_append_tables (GString *out, const TareComparison *comparison, const GArray *sections,
                              const TareReportOptions *options);
