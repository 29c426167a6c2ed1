/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/store.h"

/* What the window remembers about a project from one start to the next. */

/* Returns all the project's keys and values, as strings. Callers choose the keys, such as the one below. */
GHashTable *tare_store_load_state (TareStore *store, GError **error);

/* Sets a key, or removes it if @value is NULL. */
gboolean tare_store_set_state (TareStore *store, const char *key, const char *value, GError **error);

#define TARE_STATE_WATCHED_PATH "watched-path"

/* Says that the results at @path belong to this project, and no longer to any other. */
gboolean tare_store_claim_path (TareStore *store, const char *path, GError **error);

/* Returns the root of the project that has claimed @path, or else of the last to watch it. NULL without an
 * error if there is none that still exists. */
char *tare_store_find_watcher (TareStore *store, const char *path, GError **error);

/* Returns the root folders of up to @limit projects that still exist, the one last written to first. */
GStrv tare_store_list_recent_projects (TareStore *store, guint limit, GError **error);
