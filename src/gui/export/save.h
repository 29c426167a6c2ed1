/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "gui/detail/detail-pane.h"
#include "gui/widgets/dialog.h"
#include "report/report.h"
#include "store/entry.h"
#include "workspace/session/state.h"

#define TARE_ENGLISH_REPORTS_KEY "english-reports"

/* Those of Copy Markdown and Save Markdown, in the language that the export dialog last chose. */
TareReportOptions tare_export_get_markdown_options (void);

/* Copies what @render writes with those, and says so in @dialog. */
void tare_export_copy_markdown (TareDialog *dialog, TareRenderFunc render, gconstpointer subject);

/* Says that @path was saved, or shows the @error. */
void tare_save_announce (GtkWindow *window, TareState *state, const char *path, const GError *error);

/* Each of these asks where to save, writes the file whole or not at all, and says how it went. */

/* The state must have a comparison. */
void tare_save_report (GtkWindow *parent, TareState *state, const TareReportOptions *options);

/* A report that is written already. */
void tare_save_markdown (GtkWindow *parent, TareState *state, const char *markdown);

/* The samples of @row, which belongs to the state's comparison, as CSV. */
void tare_save_samples (GtkWindow *parent, TareState *state, const TareRow *row);

/* The plot that @pane shows, as PNG or SVG. The pane must have a row. */
void tare_save_plot (TareDetailPane *pane, TareState *state);

/* A stored set, as a portable file that Tare opens like any other results. */
void tare_save_stored_set (GtkWindow *parent, TareState *state, const TareEntry *entry);
