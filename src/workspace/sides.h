/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/notes/note.h"
#include "model/earlier-runs.h"
#include "workspace/source.h"

typedef enum
{
  /* For the window. Without a baseline of its suite the candidate stands alone, and of more than two builds
   * the last is the candidate. */
  TARE_SIDES_LENIENT,

  /* For `compare`. Either of those is an error that says what to do. */
  TARE_SIDES_STRICT,

  /* For `show`. No baseline is looked for; of two builds it is the one that would be the candidate. */
  TARE_SIDES_CANDIDATE_ONLY,
} TareSidesMode;

/* What to compare. It owns the sets. */
typedef struct
{
  TareResultSet *sets[TARE_N_SIDES]; /* the baseline may be NULL; `build` names a build that was chosen */
  gint64 stored_ids[TARE_N_SIDES];   /* 0 for a set that is not from the store; else its main set */
  gboolean is_within_source;         /* both are builds of the candidate's source */
  gboolean is_against_stored;        /* the baseline is what the store has for the candidate */
  gboolean repeats_baseline;         /* and the candidate measures nothing that one of its sets lacks */
  gboolean has_same_code;            /* or it is a new measurement of the code of all those sets */
  TareEarlierRuns *earlier_runs;     /* NULL unless the store gave the baseline */
} TareSides;

/* Chooses the sides. With two sources, each gives one. Without a @baseline source, the candidate's gives both
 * if it holds two builds or a baseline build is named; else the store gives each benchmark's baseline,
 * and the candidate gets the project's branch and commit if it names none. @builds, and either of its two
 * names, may be NULL. "@baseline" as the first source stands for those baselines too. It never writes to the
 * store. */
TareSides *tare_sides_choose (const TareWorkspace *workspace, const TareSource *baseline,
                              const TareSource *candidate, const char *const *builds, TareSidesMode mode,
                              GError **error);
void tare_sides_free (TareSides *sides);

/* Leaves in @builds those that the source of @side has to give: both only if it is the one source. */
void tare_sides_narrow_builds (const char *const texts[TARE_N_SIDES], TareSide side,
                               const char *builds[TARE_N_SIDES]);

/* Reads two SOURCE texts at once, on two threads, into @sources. The baseline's text may be NULL. On failure
 * both are NULL, and the baseline's error comes first. Progress is that of the candidate. */
gboolean tare_sides_load_sources (const TareWorkspace *workspace, const char *const texts[TARE_N_SIDES],
                                  const TareReadContext *context, TareSource *sources[TARE_N_SIDES],
                                  GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareSides, tare_sides_free)
