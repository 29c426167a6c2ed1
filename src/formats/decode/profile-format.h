/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Tells a profile by its start, so that profile/ can choose a reader and the readers of results can point to
 * the right command. */

typedef enum
{
  TARE_PROFILE_NONE,
  TARE_PROFILE_FOLDED,
  TARE_PROFILE_PERF,
  TARE_PROFILE_PPROF,
  TARE_PROFILE_CALLGRIND,
  TARE_PROFILE_V8,
  TARE_PROFILE_SPEEDSCOPE,
  TARE_N_PROFILE_FORMATS,
} TareProfileFormat;

/* "folded", "perf", "pprof", "callgrind", "v8" or "speedscope". */
const char *tare_profile_format_to_id (TareProfileFormat format);

/* Whether inflated bytes start as pprof's do. */
gboolean tare_profile_is_pprof (const char *data, gsize length);

/* @text is decoded. Folded stacks are recognised only where no table could be meant. */
TareProfileFormat tare_profile_recognise_text (const char *text, gsize length);

/* Returns where the time of a sample, such as "1062.975149:", starts in a line of `perf script`, or NULL. */
const char *tare_profile_find_perf_time (const char *line, const char *end);

/* Fails with TARE_ERROR_NO_RESULTS, saying that @file is for `tare explain`. Returns FALSE. */
gboolean tare_profile_refuse_as_results (const char *file, GError **error);
