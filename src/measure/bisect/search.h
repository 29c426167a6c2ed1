/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/bisect/stepper.h"

/* Bisecting one line of commits under noise; docs/bisect.md has the method. It knows nothing of git or of
 * processes, and writes all that it learns into the line. */

/* After so many commits in a row that cannot be measured, those between them stay suspects untried. */
#define TARE_BISECT_MAX_SKIPS 64

/* Measures the line's ends in @n_rows rows, and gives the @row that got worse by most or, if none did, that
 * came closest. Unless the line's outcome is still open then, there is nothing to find. */
gboolean tare_bisect_check_ends (TareBisection *bisection, TareBisectLine *line,
                                 const TareCommitRunner *runner, guint n_rows, guint *row, GError **error);

/* Takes a line whose ends differ to its outcome. The runner now gives that one row. */
gboolean tare_bisect_narrow (TareBisection *bisection, TareBisectLine *line, const TareCommitRunner *runner,
                             GError **error);
