/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "profile/runs.h"

/* The profiles of both sides in common terms: one list of functions, and one worth of a count. */

typedef struct
{
  TareProfile *profile;
  TareSide side;
  guint32 *functions; /* the common index of each of the profile's */
  double scale;       /* takes its counts to common ones */
  double share;       /* takes them to its part of its side's mean, in the unit */
} TareMatchedRun;

typedef struct
{
  TareMatchedRun *runs; /* the baseline's, then the candidate's */
  guint n_runs;
  guint n_side_runs[TARE_N_SIDES];
  GArray *functions; /* TareFunction, with the profiles' strings */
  TareProfileFormat format;
  const char *unit;
  double worth;
} TareMatchedProfiles;

/* Each side needs a profile. @rate is that of profiles that state none, in samples a second, or 0. Fails with
 * TARE_ERROR_CONFLICT unless all are of one format and unit. */
TareMatchedProfiles *tare_profiles_match (const TareProfileRuns *runs, double rate, GError **error);
void tare_matched_profiles_free (TareMatchedProfiles *matched);

/* Returns which of @frames a sample is charged to: the innermost for which @is_own holds, else the leaf.
 * @is_own has a flag for each common function, or is NULL. */
static inline guint32
tare_matched_run_charge (const TareMatchedRun *run, const guint32 *frames, guint32 depth,
                         const guint8 *is_own)
{
  for (guint32 i = depth; is_own != NULL && i-- > 0;)
    if (is_own[run->functions[frames[i]]])
      return i;
  return depth - 1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareMatchedProfiles, tare_matched_profiles_free)
