/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/entry.h"
#include "store/store.h"

/* Unnamed watched results beyond the newest so many of a project are dropped. */
#define TARE_WATCHED_LIMIT 50

/* Returns the project's TareEntry, newest first, without reading any samples. */
GPtrArray *tare_store_list (TareStore *store, GError **error);

TareEntry *tare_store_get_entry (TareStore *store, gint64 id, GError **error);

/* Finds "@NAME", "@#ID" or "@baseline", which is the newest baseline. The "@" is optional. */
TareEntry *tare_store_find (TareStore *store, const char *reference, GError **error);

/* Returns the ids, as gint64, of the candidates of the newest few experiments against @commit. With a @code,
 * only of those that measured it. */
GArray *tare_store_list_experiments (TareStore *store, const char *commit, const char *code, GError **error);

/* Returns the set exactly as it was stored, except that a name replaces its label. */
TareResultSet *tare_store_load (TareStore *store, gint64 id, GError **error);

/* Returns, for each TareEntry of @entries, an array of its TareRecording, which is empty if it is gone. */
GPtrArray *tare_store_list_recordings (TareStore *store, const GPtrArray *entries, GError **error);

/* Returns the paths below @folder that any stored recording was read from. */
GStrv tare_store_list_paths (TareStore *store, const char *folder, GError **error);

/* Keeps watched results in the history, and returns their id or else 0. Results that are stored already are
 * not stored again. */
gint64 tare_store_remember (TareStore *store, const TareResultSet *set, GError **error);

/* Stores both sides of an experiment, or neither, and leaves the baselines alone. With a @name they are
 * called NAME-baseline and NAME-candidate, names that any earlier sets give up. The ids are optional. */
gboolean tare_store_add_experiment (TareStore *store, const TareResultSet *baseline,
                                    const TareResultSet *candidate, const char *name, gint64 *baseline_id,
                                    gint64 *candidate_id, GError **error);

/* Likewise for the @n_sets of an experiment that ranks them, which are called NAME-1, NAME-2 and so on. */
gboolean tare_store_add_variants (TareStore *store, TareResultSet *const *sets, guint n_sets,
                                  const char *name, gint64 *ids, GError **error);

/* Whether a user may give a set this name, or none for NULL. Fails with TARE_ERROR_USAGE. */
gboolean tare_store_check_name (const char *name, GError **error);

/* Names a set, or takes its name away if @name is NULL or empty. A name in use is TARE_ERROR_CONFLICT. */
gboolean tare_store_rename (TareStore *store, gint64 id, const char *name, GError **error);

/* Hides a set, which can be restored for a day. Deleting a baseline revives none that it succeeded. If its
 * name has been taken meanwhile, a restored set comes back unnamed. */
gboolean tare_store_delete (TareStore *store, gint64 id, GError **error);
gboolean tare_store_restore (TareStore *store, gint64 id, GError **error);

/* Deletes sets for good: all of them, or none. */
gboolean tare_store_erase (TareStore *store, const gint64 *ids, guint n_ids, GError **error);
