/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/unity/test-list.h"

/* The two objects of Unity's performance testing package, in their old and new shapes. The result markers of
 * NUnit XML and of logs carry the same objects as PerformanceTestResults.json. */

/* Takes the date and the environment from a run object. Its Results are not read. */
void tare_unity_read_run (TareResultSet *set, const TareJson *run);

/* Returns the name of one element of Results, or NULL. */
const char *tare_unity_get_test_name (const TareJson *result);

/* Adds one element of Results to @tests, with a series for each of its sample groups, and its caveats to
 * @set. Unless @failure is NULL, the test failed with that message, which may be empty, and its series are
 * marked so. */
gboolean tare_unity_read_result (const TareInput *input, TareResultSet *set, TareUnityTestList *tests,
                                 const TareJson *result, const char *failure, GError **error);
