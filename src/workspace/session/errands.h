/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "workspace/session/work.h"

/* What widgets want of the workspace's store, each as the `run` of queued work. */

/* Gives a GPtrArray of TareEntry, newest first. */
void tare_errand_list_sets (TareWork *work);

/* These act on the set of the `id`. The `text` is its new name, which may be empty, or the path to write. */
void tare_errand_rename (TareWork *work);
void tare_errand_delete (TareWork *work);
void tare_errand_restore (TareWork *work);
void tare_errand_export (TareWork *work);

/* Gives the TareTrend of the `data`, which is a row of the outcome's comparison. */
void tare_errand_load_trend (TareWork *work);

/* Gives a GStrv of the folders of a few projects, the one used last first. */
void tare_errand_list_projects (TareWork *work);

/* The commands that a dialog was last filled in with: saved from the `text`, and given as a string or NULL.
 * The `data` is NULL, or a name that keeps one set-up from the others. */
void tare_errand_save_setup (TareWork *work);
void tare_errand_load_setup (TareWork *work);

/* Gives the TareRemoteBuilds at the address in the `text`. It needs no store, and should not be queued. */
void tare_errand_list_builds (TareWork *work);
