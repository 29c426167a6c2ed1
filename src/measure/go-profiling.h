/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/series.h"

/* Go's benchmarks run for a fixed time, from a temporary program without symbols, so perf learns nothing of
 * them. Go's own profiler does, given a count. */

#define TARE_GO_PROFILE "cpu.prof"

/* If @words run `go test` or a program that it built, and @series is a time, returns words that run only the
 * benchmark of @series, as often as fills about half a second at @duration ns each, and write
 * TARE_GO_PROFILE. Else NULL. */
GStrv tare_go_words_for_profiling (const char *const *words, const TareSeries *series, double duration);
