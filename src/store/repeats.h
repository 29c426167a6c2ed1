/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"

/* Telling a new measurement from one seen before. Recordings that have a source are told by their keys, and
 * values decide only for a file that is still growing and for results without one. Extra metrics are not
 * looked at, since those that a reader derives change as a file grows. */

/* Whether @known has every value of @set, run by run, perhaps among other runs. */
gboolean tare_result_set_holds (const TareResultSet *known, const TareResultSet *set);

/* Whether @set has recordings, all of them with a source. */
gboolean tare_result_set_has_sources (const TareResultSet *set);

/* Whether @set measures nothing that @known lacks. */
gboolean tare_result_set_repeats (const TareResultSet *set, const TareResultSet *known);

/* Whether @set is @known with more in it. */
gboolean tare_result_set_has_grown (const TareResultSet *set, const TareResultSet *known);

/* Whether the two share a series, taking single benchmarks with incidental names to be the same. */
gboolean tare_result_set_is_same_suite (const TareResultSet *set, const TareResultSet *other);
