/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "vcs/checkout.h"

/* A listing maps each path below a checkout's root to a name for its content, and owns both strings. For a
 * file, that is the id which git gives it, or would on committing it. */
GHashTable *tare_listing_new (void);

/* Returns NULL if the repository lacks @commit. A NULL commit has no files. */
GHashTable *tare_listing_new_for_commit (const TareCheckout *checkout, const char *commit);

/* Returns the paths whose content differs or which only one side has, sorted. They are borrowed. */
GPtrArray *tare_listing_compare (GHashTable *a, GHashTable *b);

char *tare_listing_digest (GHashTable *listing);

/* Names the content of the plain file or link at @path, below the root. NULL if it cannot be read. */
char *tare_listing_name_content (const TareCheckout *checkout, const char *path);
