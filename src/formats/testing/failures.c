/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/testing/failures.h"

#include <glib/gi18n.h>

void
tare_report_failed_attempts (TareResultSet *set, TareSeries *series, const char *message)
{
  if (tare_series_has_values (series))
    tare_result_set_add_caveat (set, N_ ("Some attempts at “%s” failed, and their times are left out."),
                                tare_series_get_plain_name (series));
  else
    tare_series_mark_failed (series, message);
}
