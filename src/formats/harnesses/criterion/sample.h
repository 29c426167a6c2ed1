/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"

/* Adds the parsed sample.json at @path to @set as a run. The files beside it give its name and unit; without
 * them it is named @fallback. */
gboolean tare_criterion_read_samples (const TareInput *input, TareResultSet *set, const char *path,
                                      const TareJson *samples, const char *fallback, GError **error);
