/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/harnesses/go/results.h"

/* Fills the sets of @input, one for each build, and takes the runs of @results for that. @date may be 0. */
gboolean tare_go_fill_builds (TareGoResults *results, TareInput *input, gint64 date, GError **error);
