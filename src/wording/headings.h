/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/lineup.h"

/* What stands above the rows of a lineup. Strings that are not const are the caller's to free. */

/* The benchmarks' names without their namespaces, except where those tell two apart. */
typedef struct TareHeadings TareHeadings;

/* @groups must outlive the result. */
TareHeadings *tare_headings_new (const TareGroups *groups);
void tare_headings_free (TareHeadings *headings);

/* A tail of the name, which no other benchmark has as its title. */
const char *tare_headings_get_title (const TareHeadings *headings, const TareGroup *group);

/* The namespace or group before the title. NULL if there is none, or all benchmarks share it. */
char *tare_headings_format_suite (const TareHeadings *headings, const TareGroup *group);

/* The title in at most @length characters, if that can be done. What goes is what lies furthest from its ends
 * and from every place where it parts from another title. */
char *tare_headings_abridge (const TareHeadings *headings, const TareGroup *group, guint length);

/* For a line with a fold: "4 benchmarks with no clear change", "3 more". */
char *tare_line_describe_fold (const TareLine *line);
const char *tare_line_explain_fold (const TareLine *line);

/* The whole line, for a screen reader. */
char *tare_line_speak (const TareLine *line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareHeadings, tare_headings_free)
