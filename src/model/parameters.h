/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/series.h"

/* What the parameters of a benchmark mean. */

/* Returns NULL if there is no such parameter. Every series has TARE_PARAMETER_NAME. */
const char *tare_series_get_parameter (const TareSeries *series, const char *key);

/* Returns the number that @value stands for, as in "64", "1e6", "10_000", "4k", "1KiB" or "5ms", or NAN. */
double tare_parameter_to_number (const char *value);

/* Whether @key is one that harnesses or Tare give to a parameter that its author did not name. */
gboolean tare_parameter_is_unnamed (const char *key);

/* Whether @key is a usual word for the size of a benchmark's input. */
gboolean tare_parameter_is_size (const char *key);

/* The metric without the benchmark's name, which Unity's repeat: "Time" for "Sort:Time". */
const char *tare_series_get_shared_metric (const TareSeries *series);
