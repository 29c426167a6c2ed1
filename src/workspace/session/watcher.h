/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Watches a file, or a folder with the tree below it, for as long as it lives.
 *
 * It calls back once what is at the path differs from what was there at the last call (at first: at creation)
 * and has stopped changing. So create it before reading the path, and no change is lost. A path that is
 * missing for a moment is not reported; one that stays away is, once.
 *
 * A writer that pauses for seconds looks finished, so a read after the call may still meet half a file.
 * Another call follows when the writer goes on. */
typedef struct TareWatcher TareWatcher;

typedef void (*TareChangedFunc) (gpointer user_data);

typedef struct
{
  guint quiet_ms;       /* unchanged for this long is finished, once the writer has closed the file */
  guint patience_ms;    /* the same for a file that is still open, or missing */
  guint poll_ms;        /* between looks where no events can be expected */
  guint safety_poll_ms; /* elsewhere: network mounts accept a monitor, yet send no events */
} TareWatcherPace;

/* @path need not exist yet. @pace is NULL for the usual one, or else outlives the watcher. */
TareWatcher *tare_watcher_new (const char *path, const TareWatcherPace *pace, TareChangedFunc changed,
                               gpointer user_data);
void tare_watcher_free (TareWatcher *self);

/* Makes it call back once the path is quiet, even if nothing differs. */
void tare_watcher_nudge (TareWatcher *self);
