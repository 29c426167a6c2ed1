/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#define TARE_TYPE_WATCHER (tare_watcher_get_type ())

/* Watches a file, or a folder with the tree below it, for as long as it lives.
 *
 * It emits "changed", without arguments, once what is at the path differs from what was there at the last
 * emission (at first: at creation) and has stopped changing. So create it before reading the path, and no
 * change is lost. A path that is missing for a moment is not reported; one that stays away is, once.
 *
 * A writer that pauses for seconds looks finished, so a read after the signal may still meet half a file.
 * Another signal follows when the writer goes on. */
G_DECLARE_FINAL_TYPE (TareWatcher, tare_watcher, TARE, WATCHER, GObject)

/* @path need not exist yet. */
TareWatcher *tare_watcher_new (const char *path);
