/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/store.h"

/* The projects of a store. Each is one or more folders that share a history. */

typedef struct
{
  GStrv folders; /* the one last written to first */
  char *name;    /* from tare.ini, or NULL */
  guint n_sets;
  gint64 stored_at; /* of its newest set, in Unix seconds */
  gboolean is_current;
} TareProject;

/* Returns a TareProject for each that has stored sets, the one last written to first. */
GPtrArray *tare_store_list_projects (TareStore *store, GError **error);

/* Joins the project that was stored from @folder, an absolute path, to this one. Nothing is moved or renamed.
 * @n_sets receives how many sets this one gains. An unknown folder is TARE_ERROR_NOT_FOUND. */
gboolean tare_store_adopt (TareStore *store, const char *folder, guint *n_sets, GError **error);
