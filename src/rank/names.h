/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "rank/members.h"

/* Taking the names of benchmarks apart, and spelling those of families and variants. */

/* The length of the class, file or template that @series' name starts with. A command has none. */
gsize tare_series_measure_namespace (const TareSeries *series);

/* In these two, @skipped is such a length, or 0. They keep new texts in @names. */

/* "BM_*" for "BM_scalar" and "BM_simd", and "BM_Sum<*>" for the instances of a template. */
const char *tare_name_pool (GStringChunk *names, const GArray *members, gsize skipped);

/* What follows the namespace, or the arguments of a template. */
const char *tare_name_variant (GStringChunk *names, const char *name, gsize skipped);

/* Appends "/key=value", "/value" if the key has no name, or nothing for a NULL @value. */
void tare_append_parameter (GString *out, const char *key, const char *value);
