/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "workspace/session/opening.h"
#include "workspace/session/promoter.h"

/* All of a window but its widgets. It needs G_TEST_OPTION_ISOLATE_DIRS; names are relative to the home. The
 * functions return once all that they led to is done. */
typedef struct
{
  TareLaunch launch;
  TareState *state;
  TarePromoter *promoter;
  GActionGroup *actions;
} TestWindow;

void test_window_open (TestWindow *window, const char *project);
void test_window_watch (TestWindow *window, const char *name);
void test_window_activate (TestWindow *window, const char *action);
void test_window_settle (TestWindow *window);
void test_window_close (TestWindow *window);
void test_window_tear_down (TestWindow *window, gconstpointer data);

const TareOutcome *test_window_get_outcome (TestWindow *window);
gboolean test_window_is_enabled (TestWindow *window, const char *action);
