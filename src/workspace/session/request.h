/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/notes/note.h"
#include "workspace/workspace.h"

#define TARE_PAIR_BY_KEY "pair-by"

/* What the user has asked a window to show. It owns all that it points to; absent strings are NULL. */
typedef struct
{
  TareWorkspace *workspace;
  char *config_path; /* in place of the project's tare.ini */

  /* A SOURCE for each side, paths being absolute. Without one the baseline is the stored one. */
  char *texts[TARE_N_SIDES];
  char *builds[TARE_N_SIDES];
  char *watched_path; /* the last path that was the candidate, to return to from a stored set */
  gboolean is_swapped;

  /* Two variants within the candidate that take the place of the sides, and the row to show of them. */
  char *variants_key; /* NULL unless there are such */
  char *variants[TARE_N_SIDES];
  char *variants_row;
  char *variants_metric;

  gboolean collects_runs; /* also those whose code is unknown */
  gboolean all_metrics;
  GHashTable *overrides; /* keys of tare.ini to values */

  /* A source that cannot be read does not fail the request: it is reported, and watched all the same. */
  gboolean is_tolerant;
} TareRequest;

TareRequest *tare_request_new (const TareWorkspace *workspace, const char *config_path);
TareRequest *tare_request_copy (const TareRequest *request);
void tare_request_free (TareRequest *request);

/* Puts a SOURCE, or nothing, on a side. That ends any swap, and the comparison of variants. */
void tare_request_set_source (TareRequest *request, TareSide side, const char *text);

/* Puts two @variants by @key on the sides, or two builds of the candidate if @key is NULL. Without @variants
 * it returns to the results as a whole. */
void tare_request_set_variants (TareRequest *request, const char *key, const char *const *variants,
                                const char *row, const char *metric);

/* These change what is seen on @side, swapped or not. */
void tare_request_set_stored (TareRequest *request, TareSide side, gint64 id);
void tare_request_set_build (TareRequest *request, TareSide side, const char *build);

/* The side of the request that is seen on @side. */
TareSide tare_request_get_origin (const TareRequest *request, TareSide side);

/* Returns the source of @side if that is a path, else NULL. */
const char *tare_request_get_path (const TareRequest *request, TareSide side);

/* Likewise if it is the address of a server. */
const char *tare_request_get_address (const TareRequest *request, TareSide side);

const char *tare_request_get_config_path (const TareRequest *request);

gboolean tare_request_has_same_sources (const TareRequest *request, const TareRequest *other);

/* What outlasts the window is kept in the project's store: the watched path and the switches. Saving writes
 * only what differs. Both may wait for the store. */
gboolean tare_request_restore (TareRequest *request, GError **error);
gboolean tare_request_save (const TareRequest *request, GError **error);
gboolean tare_request_saves_the_same (const TareRequest *request, const TareRequest *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareRequest, tare_request_free)
