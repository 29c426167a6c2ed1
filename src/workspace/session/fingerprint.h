/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Stands for the state of a file or a tree without reading any content. */
typedef struct
{
  guint64 hash; /* of the name, identity, size and times of every file */
  guint n_files;
  gboolean has_subfolders;
} TareFingerprint;

/* Hidden entries are passed over. The walk is bounded in depth and length, whatever the links in it. */
TareFingerprint tare_fingerprint_take (const char *path);
