/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"

/* Whether @set is a measurement that @known holds already, perhaps among others, or that one grown longer: in
 * every main series that they share, it repeats the same values. */
gboolean tare_result_set_repeats (const TareResultSet *set, const TareResultSet *known);
