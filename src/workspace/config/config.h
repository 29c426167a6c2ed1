/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/policy/policy.h"
#include "formats/read.h"

/* What tare.ini says. It is the caller's own: apply flags or live settings to the policy and the options. */
typedef struct
{
  TarePolicy *policy;
  TareReadOptions *read_options; /* from the [input] section */
  GPtrArray *not_code;           /* the globs of files that have no bearing on what is measured */
  char *project;                 /* the name that takes the place of the repository, or NULL */
} TareConfig;

/* Reads the file at @path. A missing file gives the defaults, unless it @is_required. A fault in it is
 * TARE_ERROR_USAGE, with the file and the line. */
TareConfig *tare_config_load (const char *path, gboolean is_required, GError **error);

/* Likewise from bytes, which errors call @name. */
TareConfig *tare_config_parse (const char *text, gsize length, const char *name, GError **error);

void tare_config_free (TareConfig *config);

/* Writes keys of [defaults] into the file at @path, atomically, creating it if need be and keeping all else
 * byte for byte. @values maps each key to its value as tare.ini writes it ("threshold" to "5%"), or to NULL
 * to remove it. Nothing is written if the result would not load. */
gboolean tare_config_save_defaults (const char *path, GHashTable *values, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareConfig, tare_config_free)
