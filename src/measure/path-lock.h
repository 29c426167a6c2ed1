/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Tells other experiments that one is using a path. It makes no file, so the path need not exist, no build
 * can clean it away, and it ends with its process. */
typedef struct TarePathLock TarePathLock;

/* Fails with TARE_ERROR_CONFLICT if the absolute @path is in use. */
TarePathLock *tare_path_lock_take (const char *path, GError **error);
void tare_path_lock_release (TarePathLock *lock);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TarePathLock, tare_path_lock_release)
