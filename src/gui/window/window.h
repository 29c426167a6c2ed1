/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "report/report.h"
#include "workspace/session/opening.h"

#define TARE_TYPE_WINDOW (tare_window_get_type ())
G_DECLARE_FINAL_TYPE (TareWindow, tare_window, TARE, WINDOW, AdwApplicationWindow)

/* The window stays blank until something is opened in its state: see opening.h. @launch must outlive it. */
TareWindow *tare_window_new (GtkApplication *application, const TareLaunch *launch);

TareState *tare_window_get_state (TareWindow *self);
const TareLaunch *tare_window_get_launch (TareWindow *self);

/* The report on the page that is on show. There must be a comparison. */
char *tare_window_render (TareWindow *self, const TareReportOptions *options);
