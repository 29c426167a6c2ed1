/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "report/sections.h"

/* Appends a table of the first @n_lines TareCells of @section, then a list of their remarks. */
void tare_markdown_append_table (GString *out, const TareSection *section, const GPtrArray *lines,
                                 guint n_lines);
