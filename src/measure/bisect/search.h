/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/bisection.h"

/* Bisecting one line of commits under noise; docs/bisect.md has the method. It knows nothing of git or of
 * processes, and writes all that it learns into the line. */

/* The most pairs that one step takes. */
#define TARE_BISECT_MAX_PAIRS 120

/* After so many commits in a row that cannot be measured, those between them stay suspects untried. */
#define TARE_BISECT_MAX_SKIPS 64

/* If @prepare or @run fails for the commit that is being judged, it is skipped. For one that it is held
 * against, or with G_IO_ERROR_CANCELLED, the search fails. */
typedef struct
{
  /* Makes a commit ready to run. It is called before each step, for each of its two or three commits. */
  gboolean (*prepare) (TareListedCommit *commit, gpointer data, GError **error);

  /* Runs it once, and gives a cost for each row: NAN where there is none, unless there is only one row. */
  gboolean (*run) (const TareListedCommit *commit, double *costs, gpointer data, GError **error);

  /* Says that the line has changed. It may be NULL. */
  void (*report) (gpointer data);

  gpointer data;
  GRand *random; /* orders the runs */
} TareCommitRunner;

/* Measures the line's ends in @n_rows rows, and gives the @row that got worse by most or, if none did, that
 * came closest. Unless the line's outcome is still open then, there is nothing to find. */
gboolean tare_bisect_check_ends (TareBisection *bisection, TareBisectLine *line,
                                 const TareCommitRunner *runner, guint n_rows, guint *row, GError **error);

/* Takes a line whose ends differ to its outcome. The runner now gives that one row. */
gboolean tare_bisect_narrow (TareBisection *bisection, TareBisectLine *line, const TareCommitRunner *runner,
                             GError **error);
