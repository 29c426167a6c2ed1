/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"

/* One project's view of the SQLite database. Any thread may call any function; calls take turns, and may wait
 * for other processes, so keep them off a main loop. Each change is one transaction.
 *
 * Nothing is opened until it is needed. Reading never creates or changes the file, and a missing file reads
 * as empty. A database that cannot be used is TARE_ERROR_STORE, and is left as it is. An id that names no set
 * of the project is TARE_ERROR_NOT_FOUND. Ids are positive and never reused. */
typedef struct TareStore TareStore;

/* @path is NULL for the default, $XDG_DATA_HOME/tare/tare.db. @folder is the project's root. The
 * history is shared with other folders of its repository. */
TareStore *tare_store_new (const char *path, const char *folder);
void tare_store_free (TareStore *store);

/* Makes the project that of all folders with this @name, which may be NULL, whatever their repository. */
void tare_store_name_project (TareStore *store, const char *name);

const char *tare_store_get_path (const TareStore *store);
const char *tare_store_get_folder (const TareStore *store);
const char *tare_store_get_sqlite_version (void);

/* Whether another process, or another TareStore, has changed the database since the last call (for the first
 * call: since it was first read). Their creating the database counts too. It never waits and is cheap, so a
 * main loop may poll it. */
gboolean tare_store_poll_changed (TareStore *store);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareStore, tare_store_free)
