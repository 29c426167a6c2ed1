/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <sys/stat.h>

#include "workspace/session/watcher.h"

/* Copies a file, or each file of a folder, the moment that its writer has closed it or renamed it into place.
 * In a shell loop the next run truncates it within a millisecond, long before a watcher would speak. Where
 * the system sends no events, it catches nothing. */
typedef struct TareCatcher TareCatcher;

/* A finished file. */
typedef struct
{
  char *path;
  GBytes *bytes; /* NULL if it is too large to hold */
  struct stat status;
  guint n_missed; /* writings just before it that were gone too soon */
} TareSnapshot;

typedef struct
{
  GPtrArray *snapshots;   /* TareSnapshot, oldest first */
  GHashTable *unfinished; /* the paths that are being written, or were since the moment that was named */
} TareCatch;

/* @caught is called on the main thread after a file was finished, until the catcher is stopped. */
TareCatcher *tare_catcher_new (const char *path, TareChangedFunc caught, gpointer user_data);
TareCatcher *tare_catcher_ref (TareCatcher *self);
void tare_catcher_unref (TareCatcher *self);

/* Also drops the reference of tare_catcher_new(). */
void tare_catcher_stop (TareCatcher *self);

/* Any thread may call these two, also with NULL. Note the moment, read the path, and then take the catch: it
 * tells which of the files that were read cannot be trusted to have been whole. */
guint64 tare_catcher_get_moment (TareCatcher *self);
TareCatch tare_catcher_take (TareCatcher *self, guint64 moment);

void tare_catch_clear (TareCatch *catch);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TareCatch, tare_catch_clear)
