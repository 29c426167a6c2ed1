/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "workspace/session/work.h"

/* What one window shows, and the only way to change it. Use it on the main thread. Requests return at once;
 * the work happens on another thread, and one that fails leaves everything as it was.
 *
 * Signals:
 *   "changed"        the comparison, a side, the policy or the project has been replaced
 *   "store-changed"  sets were added, renamed or removed, by this window or by another program
 *   "status-changed" the activity or the error is different
 *   "notice" (GObject *) is emitted by any user of the state that has something for the window to show
 */
#define TARE_TYPE_STATE (tare_state_get_type ())
G_DECLARE_FINAL_TYPE (TareState, tare_state, TARE, STATE, GObject)

/* It shows nothing until the first request is submitted. */
TareState *tare_state_new (const TareWorkspace *workspace);

/* To ask for something: copy the latest request, change it, and submit it, which takes it. */
TareRequest *tare_state_copy_request (TareState *self);
void tare_state_submit (TareState *self, TareRequest *request);

/* Starts @work on the outcome that is on show, and in its workspace unless @work names another. */
void tare_state_run (TareState *self, TareWork work);

/* Reads the files again. */
void tare_state_reload (TareState *self);

/* While it is held, changes to the files are passed over. */
void tare_state_hold_watching (TareState *self, gboolean is_held);

/* Abandons what is being worked on. */
void tare_state_cancel (TareState *self);

/* The getters return what the state owns, which lasts until the next "changed". */

/* NULL until a request has been carried out. */
const TareOutcome *tare_state_get_outcome (TareState *self);

/* NULL while there is nothing to show. */
TareComparison *tare_state_get_comparison (TareState *self);

/* The current project. Never NULL. */
TareWorkspace *tare_state_get_workspace (TareState *self);

/* The id of the stored set on @side, or 0 if that side is empty or not stored. */
gint64 tare_state_get_stored_id (TareState *self, TareSide side);

/* Puts a stored set on one side. */
void tare_state_choose_stored (TareState *self, TareSide side, gint64 id);

/* Puts stored sets on both sides at once. */
void tare_state_compare_stored (TareState *self, gint64 baseline_id, gint64 candidate_id);

/* Call this after changing the store or tare.ini through the workspace. */
void tare_state_refresh (TareState *self);

/* tare.ini with the overrides on top. */
const TarePolicy *tare_state_get_policy (TareState *self);

/* Overrides a key of tare.ini in this window, or stops doing so if @value is NULL. A bad value changes
 * nothing, and fails as tare_policy_override() does. */
gboolean tare_state_set_override (TareState *self, const char *key, const char *value, GError **error);
void tare_state_clear_overrides (TareState *self);

/* Keys to values, both strings. */
GHashTable *tare_state_get_overrides (TareState *self);

/* What is being worked on, in words; NULL when idle. */
const char *tare_state_get_activity (TareState *self);

/* The share of its reading that is done, or 0 if that is unknown. No signal tells when it changes. */
double tare_state_get_progress (TareState *self);

/* The message that the banner shows, or NULL. */
const char *tare_state_get_error (TareState *self);
void tare_state_report_error (TareState *self, const GError *error);
void tare_state_dismiss_error (TareState *self);
