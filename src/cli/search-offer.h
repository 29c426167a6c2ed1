/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"
#include "history/history.h"
#include "workspace/workspace.h"

/* The "tare bisect" lines that reports offer, with the options among the @words of the command that ran. */

/* Returns NULL unless an experiment has confirmed a regression across several commits. Free it. */
char *tare_search_offer_for_comparison (const char *const *words, const TareComparison *comparison);

/* Returns a line for each TareTrendFinding that can be searched, and whose stored results tell what to run.
 */
GHashTable *tare_search_offer_for_history (const char *const *words, const TareWorkspace *workspace,
                                           const TareHistory *history);
