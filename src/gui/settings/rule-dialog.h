/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "history/trend.h"
#include "workspace/session/state.h"

/* Asks for one setting of one row, and writes it to tare.ini as a rule. */

typedef enum
{
  TARE_RULE_ACCEPT,
  TARE_RULE_THRESHOLD,
  TARE_RULE_BUDGET,
  TARE_RULE_RENAME,
  TARE_N_RULE_KINDS,
} TareRuleKind;

/* Whether such a rule could do anything for @row. */
gboolean tare_rule_kind_suits (TareRuleKind kind, const TareComparison *comparison, const TareRow *row);

/* @kind must suit @row. Keeps a reference to @comparison, which owns it. */
void tare_rule_dialog_present (GtkWindow *parent, TareState *state, TareRuleKind kind,
                               const TareComparison *comparison, const TareRow *row);

/* Asks to accept @finding, a regression of finite size. Neither it nor @trend need last. */
void tare_rule_dialog_present_finding (GtkWindow *parent, TareState *state, const TareTrend *trend,
                                       const TareTrendFinding *finding);
