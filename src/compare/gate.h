/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* The conditions of --fail-on. */
typedef enum
{
  TARE_GATE_REGRESSION = 1 << 0,
  TARE_GATE_LIKELY = 1 << 1,
  TARE_GATE_CONFIRMED = 1 << 2,
  TARE_GATE_BUDGET = 1 << 3,
  TARE_GATE_MISSING = 1 << 4,
  TARE_GATE_FAILED = 1 << 5,
  TARE_GATE_INCONCLUSIVE = 1 << 6,
  TARE_GATE_INCOMPARABLE = 1 << 7,
  TARE_GATE_TAIL = 1 << 8,
} TareGate;

/* Adds the conditions in a comma-separated @list to @gate. Fails with TARE_ERROR_USAGE. */
gboolean tare_gate_parse (const char *list, TareGate *gate, GError **error);

/* The name of one condition, as --fail-on spells it. */
const char *tare_gate_to_id (TareGate condition);

/* The number of rows for which any of the conditions holds. Accepted regressions never count. */
guint tare_gate_count_rows (TareGate gate, const TareComparison *comparison);

/* Whether rows matched only to be incomparable. That fails every gate, since none was put to the test. */
gboolean tare_gate_is_blind (const TareComparison *comparison);
