/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "profile/builder.h"

/* Taken for one sample, in ns, where a file gives times but no rate. */
#define TARE_USUAL_PERIOD 1e6

/* Each fills @builder from a whole file. @text is decoded (formats/decode/text-file.h), except that pprof's
 * is only inflated. */
typedef gboolean TareProfileReader (TareProfileBuilder *builder, const char *text, gsize length,
                                    GError **error);

TareProfileReader tare_profile_read_folded;
TareProfileReader tare_profile_read_perf;
TareProfileReader tare_profile_read_pprof;
TareProfileReader tare_profile_read_callgrind;
TareProfileReader tare_profile_read_v8;
TareProfileReader tare_profile_read_speedscope;

/* Returns the nanoseconds in one of @unit, as pprof and speedscope spell it, or 0 if it is no time. */
static inline double
tare_profile_find_nanoseconds (const char *unit)
{
  static const char *const units[] = { "nanoseconds", "microseconds", "milliseconds", "seconds" };
  double nanoseconds = 1;

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++, nanoseconds *= 1000)
    if (g_strcmp0 (unit, units[i]) == 0)
      return nanoseconds;
  return 0;
}
