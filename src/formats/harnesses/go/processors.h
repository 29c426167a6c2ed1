/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Go ends a name in "-8" for a GOMAXPROCS of 8, and in nothing for 1. A sub-benchmark may itself be called
 * "len-8", so what such an ending means follows only from the other names of its file. */
typedef struct
{
  GArray *counts;       /* guint: each GOMAXPROCS that was used */
  gboolean is_doubtful; /* all names end in one number, and nothing shows which of the two it is */
  gboolean is_guess;    /* and neither is much more likely, so the count must not be stated as a fact */

  /*< private >*/
  GHashTable *names;
  GHashTable *endings; /* the counts, as a set */
} TareGoProcessors;

/* @names is the set of all names that have results, as printed. It is referenced. */
TareGoProcessors *tare_go_processors_new (GHashTable *names);
void tare_go_processors_free (TareGoProcessors *processors);

/* Returns the GOMAXPROCS that @printed ends in, or 1 if it ends in none. */
guint tare_go_processors_read (const TareGoProcessors *processors, const char *printed);

/* Returns @printed without the number that it ends in, whatever that means; NULL if there is none. */
char *tare_go_cut_ending (const char *printed);
