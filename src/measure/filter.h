/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"

/* In a command, this stands for the benchmarks that are still to be measured. */
#define TARE_FILTER_PLACEHOLDER "{filter}"

/* The harnesses that can be told which benchmarks to run. */
typedef enum
{
  TARE_HARNESS_OTHER,
  TARE_HARNESS_GO,
  TARE_HARNESS_GOOGLE_BENCHMARK,
  TARE_HARNESS_CRITERION,
  TARE_HARNESS_JMH,
  TARE_HARNESS_PYTEST,
  TARE_HARNESS_BENCHMARKDOTNET,
  TARE_HARNESS_UNITY,
} TareHarness;

TareHarness tare_harness_identify (const TareResultSet *set);

/* Returns the one argument with which @harness, run by @command, selects the benchmarks of the TareSeries in
 * @benchmarks. It selects more where the harness cannot be so precise, and all if @benchmarks is NULL. */
char *tare_filter_spell (TareHarness harness, const char *command, const GPtrArray *benchmarks);

/* Returns @words with @filter for each placeholder. The script of a shell among them gets it in a variable,
 * so that it is one word however the placeholder was quoted. */
GStrv tare_filter_insert (const char *const *words, const char *filter);

/* Returns a copy of @set without the benchmarks that @wanted lacks. */
TareResultSet *tare_filter_keep (const TareResultSet *set, const TareResultSet *wanted);
