/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* One setting for one benchmark, to be written into tare.ini. It owns nothing. */
typedef struct
{
  const char *name;   /* of the benchmark: text, not a glob */
  const char *metric; /* likewise; NULL for all of its metrics */
  const char *key;    /* "accept", "threshold", "budget" or "was" */
  const char *value;
} TareRule;

/* The glob that a rule has for @name. Globs know no escapes, so "?" stands for each character that cannot be
 * written as it is, and other names may match too. */
char *tare_rule_make_glob (const char *name);

/* Returns @text, which is that of a tare.ini, with @rule in force and all else byte for byte. The key goes
 * into the section that was written for the same rows before, unless a later one would override it there.
 * Fails if the result would not load; errors call the file @path. */
char *tare_rule_add (const TareRule *rule, const char *text, const char *path, GError **error);

/* Does that to the file at @path, atomically, creating it if need be. */
gboolean tare_rule_save (const TareRule *rule, const char *path, GError **error);
