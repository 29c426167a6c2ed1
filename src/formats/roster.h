/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"

/* How a reader identifies its benchmarks, and tells namesakes apart. */

/* A tally counts how often each name was met, to tell apart results that share one. */
GHashTable *tare_tally_new (void);

/* Counts @name, and returns its count so far. */
guint tare_tally_add (GHashTable *tally, const char *name);
guint tare_tally_get (GHashTable *tally, const char *name);

/* Counts @name, and returns it as it is the first time, then as "name (2)" and so on. */
char *tare_tally_number (GHashTable *tally, const char *name);

/* Returns the members of @object as "a=1, b=2", sorted by key; empty if there are none. */
GString *tare_format_parameters (const TareJson *object);

/* Returns an identity whose own name is the first @name_length bytes of @plain_name. */
TareIdentity *tare_identify (const char *plain_name, gsize name_length);

/* Like tare_identity_set(), for keys that users choose: one that is taken gets an underscore appended. */
void tare_add_parameter (TareIdentity *identity, const char *key, const char *value);

/* Likewise for each member of @object, as tare_format_parameters() spells it. */
void tare_add_parameters (TareIdentity *identity, const TareJson *object);

/* A roster lists the TareIdentity of each benchmark of one run, in order, so that they can be named together.
 */
GPtrArray *tare_roster_new (void);

/* Takes @identity. Fails as tare_input_check(). */
gboolean tare_roster_add (GPtrArray *roster, TareIdentity *identity, const TareInput *input, GError **error);

/* Where a format states a suite, a group or a parameter once for many benchmarks, a small file can spell out
 * to more names than memory holds. This adds the size of @identity to @n_bytes, which starts at 0 for each
 * file, and fails with TARE_ERROR_LIMIT when that has grown too large. */
gboolean tare_name_budget_spend (gsize *n_bytes, const TareIdentity *identity, const TareInput *input,
                                 GError **error);

/* Gives equal identities their occurrence. It holds their number, so that they match only where the other
 * side has as many: once one is gone, a position says nothing. */
void tare_roster_number (GPtrArray *roster);

/* Numbers the roster and names its benchmarks in @set. Returns, in the same order, the names to add series
 * under, which the set owns. Namesakes are shown with the parameters that they differ in, or as "name" and
 * "name (2)" if they differ in none; they answer to those numbered names either way. */
GPtrArray *tare_roster_name (GPtrArray *roster, TareResultSet *set);
