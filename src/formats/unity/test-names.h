/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"

/* Returns the identity of the NUnit test @name. The arguments of its fixture and then of its case become
 * arg1, arg2 and so on: Suite(8).Sort("a,b") has 8 and a,b, and the bare name Suite.Sort. */
TareIdentity *tare_unity_identify_test (const char *name);

/* Names a benchmark of @set @name, followed by its occurrence if it has one, so that no namesake passes for
 * a test that is alone. See tare_result_set_name_benchmark(). */
const char *tare_unity_name_test (TareResultSet *set, const TareIdentity *identity, const char *name);
