/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "workspace/session/outcome.h"

/* The headline, the next step, and the notes on the comparison. */
#define TARE_TYPE_SUMMARY (tare_summary_get_type ())
G_DECLARE_FINAL_TYPE (TareSummary, tare_summary, TARE, SUMMARY, AdwBin)

/* @outcome must have a comparison. */
void tare_summary_show (TareSummary *self, const TareOutcome *outcome);
