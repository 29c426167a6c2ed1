/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The benchmark's own name, without any parameter. */
#define TARE_PARAMETER_NAME "name"

/* Tells apart, by their order, benchmarks that nothing else does: "1 of 2". */
#define TARE_PARAMETER_OCCURRENCE "occurrence"

typedef struct
{
  char *key;
  char *value;
} TareParameter;

/* What a benchmark is, whatever else its file holds. Fill it, then share it unchanged.
 *
 * Benchmarks with the same plain name are namesakes, and only their parameters tell them apart. Some
 * parameters are spelled in the plain name, such as a size. Others are circumstances, such as a job, a file
 * or a number of processors, which are shown only where namesakes differ in them. */
typedef struct
{
  char *plain_name;   /* what it is called when its file holds nothing else */
  char *other_name;   /* another name that it answers to, where the source can be read in two ways; or NULL */
  char *path;         /* of its "file", in full: only a hint for matching, which is not stored; or NULL */
  GArray *parameters; /* TareParameter, sorted by key */
} TareIdentity;

TareIdentity *tare_identity_new (const char *plain_name);
TareIdentity *tare_identity_ref (const TareIdentity *identity);
void tare_identity_unref (TareIdentity *identity);

/* Sets or replaces a parameter. A NULL @value is ignored. */
void tare_identity_set (TareIdentity *identity, const char *key, const char *value);

/* Sets a parameter that has no name, as "arg1" for a @position of 1. */
void tare_identity_set_argument (TareIdentity *identity, guint position, const char *value);

/* Returns NULL if there is no such parameter. */
const char *tare_identity_get (const TareIdentity *identity, const char *key);

/* For hash tables. These look at the plain name and all parameters. */
guint tare_identity_hash (gconstpointer data);
gboolean tare_identity_equal (gconstpointer identity, gconstpointer other);

/* Adds the keys in which the two differ to @keys, a set of strings that it borrows from them. */
void tare_identity_add_differences (const TareIdentity *identity, const TareIdentity *other,
                                    GHashTable *keys);

/* Returns the plain name with those parameters that are among @keys: "Parse [job=Short, threads=4]". */
char *tare_identity_spell (const TareIdentity *identity, GHashTable *keys);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareIdentity, tare_identity_unref)
