/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "history/history.h"
#include "rank/ranking.h"

/* Why @gate fails, in a sentence for each condition that holds. It is empty if the gate passes. Free it. */
GStrv tare_gate_list_failures (TareGate gate, const TareComparison *comparison);
GStrv tare_gate_list_ranking_failures (TareGate gate, const TareRanking *ranking);
GStrv tare_gate_list_history_failures (TareGate gate, const TareHistory *history);

/* "Gate passed" or "Gate failed". */
const char *tare_gate_get_title (gboolean passes);

/* Those @failures as one text, or without any, "--fail-on regression,missing holds for no row." Free it. */
char *tare_gate_describe_outcome (TareGate gate, GStrv failures);
