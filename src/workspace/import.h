/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/imports.h"
#include "workspace/source.h"
#include "workspace/stamper.h"

/* Any string may be NULL. */
typedef struct
{
  const char *name;         /* of the set; builds otherwise go by their own */
  const char *build;        /* the only one to take from each source */
  const char *build_option; /* how the user gives that, for errors */
  gboolean may_append;      /* to other results of that name */
  gboolean stores_each;     /* file as a set of its own */
  TareStamper *stamper;
} TareImportRequest;

/* Reads a SOURCE as tare_source_load() does, and appends it to @sources. A folder whose files name builds
 * gives a source for each file, so that its batches stay apart, and with @is_each so does any. @skipped
 * receives the sentences on other files. */
gboolean tare_import_load (const TareWorkspace *workspace, const char *text, const TareReadContext *context,
                           gboolean is_each, GPtrArray *sources, GPtrArray *skipped, GError **error);

/* Stores each source that names builds as one delivery, and all others as the runs of one set, or of one
 * each. It appends a TareImportOutcome for each set to @outcomes, and stops at the first failure: what came
 * before stays stored. */
gboolean tare_import_store (const TareWorkspace *workspace, const GPtrArray *sources,
                            const TareImportRequest *request, GArray *outcomes, GError **error);
