/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "workspace/config/rule.h"
#include "workspace/session/state.h"

/* Edits of tare.ini take their turn in the queue, so that none undoes another. @done finds any error in the
 * work, and is to refresh the state. @owner is a GObject, which is kept alive until then. */

/* Copies @rule and @path. */
void tare_state_save_rule (TareState *self, const TareRule *rule, const char *path, TareWorkDone done,
                           gpointer owner);

/* Saves the overrides into [defaults]. The work's text is the path. */
void tare_state_save_overrides (TareState *self, TareWorkDone done, gpointer owner);
