/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "compare/notes/note.h"
#include "profile/profile.h"

typedef enum
{
  TARE_PROFILES_INTERLEAVED, /* those at the same index are a pair, and ran side by side */
  TARE_PROFILES_IN_BLOCKS,   /* one side ran after the other */
  TARE_PROFILES_UNPAIRED,
} TareProfileOrder;

/* The runs to compare. It owns its lists. */
typedef struct
{
  GPtrArray *profiles[TARE_N_SIDES]; /* TareProfile; equally many if they are interleaved */
  TareProfileOrder order;
  GPtrArray *skipped;   /* names of files that are no profile, without their folder */
  GPtrArray *unmatched; /* likewise of profiles that were left out for want of a partner */
} TareProfileRuns;

/* Starts empty and interleaved. */
TareProfileRuns *tare_profile_runs_new (void);
void tare_profile_runs_free (TareProfileRuns *runs);

/* Reads two files or folders. Files of the same name are a pair, and pairs are taken as interleaved unless
 * the profiles' own clocks show otherwise. */
TareProfileRuns *tare_profile_runs_read (const char *before, const char *after, GCancellable *cancellable,
                                         GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareProfileRuns, tare_profile_runs_free)
