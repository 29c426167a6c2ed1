/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "workspace/session/outcome.h"

/* Lines below the cards that say what is odd about the candidate's runs, each with its remedy. It hides while
 * there are none. */
#define TARE_TYPE_RUN_NOTICES (tare_run_notices_get_type ())
G_DECLARE_FINAL_TYPE (TareRunNotices, tare_run_notices, TARE, RUN_NOTICES, GtkBox)

void tare_run_notices_show (TareRunNotices *self, const TareOutcome *outcome);
