/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/describe.h"

/* A benchmark as Criterion describes it. Absent strings are NULL or empty. */
typedef struct
{
  const char *full_id; /* the next three, joined by slashes */
  const char *group;
  const char *function;
  const char *value;
  const char *work_kind; /* a variant of Throughput, in any letter case */
  double work;
} TareCriterionBenchmark;

/* Reads the content of a benchmark.json, which owns the strings. */
TareCriterionBenchmark tare_criterion_describe (const TareJson *root);

TareIdentity *tare_criterion_identify (const TareCriterionBenchmark *benchmark);

/* Like tare_metric_ensure_series(). Fails, naming @path, if the series has runs that did other work. */
TareSeries *tare_criterion_ensure_series (const TareCriterionBenchmark *benchmark, const TareMetric *metric,
                                          TareResultSet *set, const char *path, double *factor,
                                          GError **error);
