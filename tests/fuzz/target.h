/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/policy/policy.h"
#include "formats/read.h"

/* What libFuzzer calls, or replay.c in an ordinary build. */
int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

/* Checks that reading either succeeded or gave a printable error. Then takes what was read through export,
 * comparison under @policy, and every report. */
void fuzz_follow_reading (const TareReading *reading, const GError *error, const TarePolicy *policy);

/* The defaults with all metrics, and fewer resamples so that more inputs are tried. */
TarePolicy *fuzz_policy_new (void);
