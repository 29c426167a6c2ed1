/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"

/* Gathers what the test binaries of "cargo bench" report, each as one suite.
 *
 * A benchmark's figure is the median of its samples, which are not written. What follows "+/-" is their
 * range after winsorizing in libtest, and their standard deviation in Criterion's imitation. Neither tells
 * how the median varies between runs, so each figure is a run of one sample. */
typedef struct TareLibtestSuites TareLibtestSuites;

/* What a benchmark measured. Absent figures are NAN. */
typedef struct
{
  double median;
  double spread;
  double resolution; /* of the printed median */
  double megabytes_per_second;
  char unit[32];
} TareLibtestFigures;

typedef enum
{
  TARE_LIBTEST_MEASURED,
  TARE_LIBTEST_PASSED,
  TARE_LIBTEST_IGNORED,
  TARE_LIBTEST_FAILED,
} TareLibtestStatus;

TareLibtestSuites *tare_libtest_suites_new (TareInput *input);
void tare_libtest_suites_free (TareLibtestSuites *suites);

/* Later tests belong to a new suite. @executable is its file's name, or NULL if unknown. */
void tare_libtest_suites_start (TareLibtestSuites *suites, const char *executable);

/* @figures is for a measured test only, and @message may be NULL. Fails as tare_input_check(). */
gboolean tare_libtest_suites_add (TareLibtestSuites *suites, const char *name, TareLibtestStatus status,
                                  const TareLibtestFigures *figures, const char *message, GError **error);

/* Takes the message of the failed test @name of the current suite from @output, which is what it printed. */
void tare_libtest_suites_explain (TareLibtestSuites *suites, const char *name, TareLines output);

/* Fills the set of the input. */
gboolean tare_libtest_suites_finish (TareLibtestSuites *suites, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareLibtestSuites, tare_libtest_suites_free)
