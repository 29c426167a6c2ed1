/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Tells how far one run may lie from another by luck, from how the rest of the suite and earlier runs moved.
 * Levels, changes and spreads are natural logarithms. docs/methods.md has the formulas and their error rates.
 */

/* A change beyond this factor is no luck, so it counts by itself and says nothing of the noise. */
#define TARE_SCREEN_FOLD 2.5

/* What is known of one result, from one run a side. */
typedef struct
{
  double change;   /* in the median */
  double width[2]; /* of the samples of each run; infinite where that is undefined */
  const double
      *levels; /* the medians of earlier runs, oldest first, and then the baseline's, all relative to it */
  guint n_levels;
} TareMovement;

typedef struct TareScreen TareScreen;

/* @members holds one result for each benchmark of the suite, and may be empty. */
TareScreen *tare_screen_new (const TareMovement *const *members, guint n_members);
void tare_screen_free (TareScreen *screen);

/* The size of change that stands out from the suite, or INFINITY if there is nothing to stand out from. @own
 * is the member from the same benchmark, which cannot vouch for it, or NULL. */
double tare_screen_get_suite_limit (const TareScreen *screen, const TareMovement *movement,
                                    const TareMovement *own);

/* The changes below @low and above @high stand out from the earlier runs. Both are infinite if there are
 * none. */
void tare_screen_get_history_limits (const TareScreen *screen, const TareMovement *movement, double *low,
                                     double *high);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareScreen, tare_screen_free)
