/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Numbered globs, filed by what comes before their first wildcard, so that a name need not be tried against
 * thousands. Once it is filled, threads may share it. */
typedef struct TareGlobIndex TareGlobIndex;

TareGlobIndex *tare_glob_index_new (void);
void tare_glob_index_free (TareGlobIndex *index);

/* @glob takes the place of the one added last, if that has the same @number. */
void tare_glob_index_add (TareGlobIndex *index, const char *glob, guint number);

/* Returns the numbers (guint) of all globs that may match one of the NULL-ended @names, ascending. Free it.
 */
GArray *tare_glob_index_find (const TareGlobIndex *index, const char *const *names);
