/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"

/* The tests of a file, held until it ends. Cases whose arguments print alike share a name, and only then is
 * it known how many do. Each of them becomes a benchmark; a test that returns in a later run pools. */
typedef struct TareUnityTestList TareUnityTestList;

TareUnityTestList *tare_unity_test_list_new (void);
void tare_unity_test_list_free (TareUnityTestList *tests);

/* Adds a test to the current run. Fails as tare_input_check(). */
gboolean tare_unity_test_list_add (TareUnityTestList *tests, const TareInput *input, const char *name,
                                   GError **error);

/* Adds a series to the last test, and returns it to be filled; the list owns it. @unit is as
 * tare_unit_normalize() gives it. */
TareSeries *tare_unity_test_list_add_series (TareUnityTestList *tests, const char *metric, const char *unit,
                                             TareBetter better);

/* Starts another run, which with @takes_last began with the last test. */
void tare_unity_test_list_start_run (TareUnityTestList *tests, gboolean takes_last);

/* Moves all series to @set, and leaves the list empty. */
void tare_unity_test_list_finish (TareUnityTestList *tests, TareResultSet *set);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareUnityTestList, tare_unity_test_list_free)
