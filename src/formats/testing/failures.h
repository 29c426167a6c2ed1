/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"

/* Reports that some attempts at @series failed and were left out: as a caveat if others gave values, and else
 * as its failure. Call it once the values are in. @message may be NULL. */
void tare_report_failed_attempts (TareResultSet *set, TareSeries *series, const char *message);
