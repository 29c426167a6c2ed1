/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/reason.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "wording/advice.h"
#include "wording/certainty.h"
#include "wording/finding.h"

typedef struct
{
  const char *symbol;
  const char *title;
} VerdictLabel;

static const VerdictLabel labels[TARE_N_VERDICTS] = {
  [TARE_VERDICT_REGRESSION] = { "▲", N_ ("Regression") },
  [TARE_VERDICT_FAILED] = { "×", N_ ("Failed") },
  [TARE_VERDICT_IMPROVEMENT] = { "▼", N_ ("Improvement") },
  [TARE_VERDICT_INCONCLUSIVE] = { "?", N_ ("Inconclusive") },
  [TARE_VERDICT_INCOMPARABLE] = { "≠", N_ ("Incomparable") },
  [TARE_VERDICT_REMOVED] = { "−", N_ ("Removed") },
  [TARE_VERDICT_ADDED] = { "+", N_ ("Added") },
  [TARE_VERDICT_NO_CHANGE] = { "=", N_ ("No clear change") },
  [TARE_VERDICT_NONE] = { "·", N_ ("No baseline") },
};

const char *
tare_verdict_get_title (TareVerdict verdict)
{
  return _ (labels[verdict].title);
}

const char *
tare_row_get_verdict_title (const TareRow *row)
{
  if (tare_row_is_change (row))
    return tare_change_get_title (row->verdict, row->certainty);
  return tare_row_is_skipped (row) ? _ ("Skipped") : tare_verdict_get_title (row->verdict);
}

char *
tare_row_state_verdict (const TareRow *row)
{
  const char *title = tare_row_get_verdict_title (row);

  if (row->verdict == TARE_VERDICT_NONE)
    return g_strdup ("");
  if (row->evidence == TARE_EVIDENCE_SINGLE_RUN && !tare_row_is_change (row))
    return g_strdup_printf (_ ("%s (provisional)."), title);
  /* Translators: a verdict, such as "Regression", as a sentence. */
  return g_strdup_printf (_ ("%s."), title);
}

const char *
tare_verdict_get_symbol (TareVerdict verdict)
{
  return labels[verdict].symbol;
}

const char *
tare_row_get_symbol (const TareRow *row)
{
  if (row->is_accepted)
    return TARE_ACCEPTED_SYMBOL;
  if (tare_row_is_skipped (row))
    return TARE_SKIPPED_SYMBOL;
  if (tare_row_is_change (row))
    return tare_change_get_symbol (row->verdict, row->certainty);
  return tare_row_is_led_by_tail (row) ? TARE_WORSE_TAIL_SYMBOL : labels[row->verdict].symbol;
}

char *
tare_verdict_describe_count (TareVerdict verdict, guint count)
{
  switch (verdict)
    {
    case TARE_VERDICT_REGRESSION:
      return g_strdup_printf (ngettext ("%u regression", "%u regressions", count), count);
    case TARE_VERDICT_FAILED:
      return g_strdup_printf (ngettext ("%u failed", "%u failed", count), count);
    case TARE_VERDICT_IMPROVEMENT:
      return g_strdup_printf (ngettext ("%u improvement", "%u improvements", count), count);
    case TARE_VERDICT_INCONCLUSIVE:
      return g_strdup_printf (ngettext ("%u inconclusive", "%u inconclusive", count), count);
    case TARE_VERDICT_INCOMPARABLE:
      return g_strdup_printf (ngettext ("%u incomparable", "%u incomparable", count), count);
    case TARE_VERDICT_REMOVED:
      return g_strdup_printf (ngettext ("%u removed", "%u removed", count), count);
    case TARE_VERDICT_ADDED:
      return g_strdup_printf (ngettext ("%u added", "%u added", count), count);
    case TARE_VERDICT_NO_CHANGE:
      return g_strdup_printf (ngettext ("%u with no clear change", "%u with no clear change", count), count);
    default:
      return g_strdup_printf (ngettext ("%u result", "%u results", count), count);
    }
}

char *
tare_describe_skipped_count (guint count)
{
  return g_strdup_printf (ngettext ("%'u skipped", "%'u skipped", count), count);
}

char *
tare_describe_worse_tail_count (guint count)
{
  return g_strdup_printf (ngettext ("%'u with a worse tail", "%'u with a worse tail", count), count);
}

const char *
tare_method_get_title (TareMethod method)
{
  switch (method)
    {
    case TARE_METHOD_WELCH:
      return _ ("Welch t-test");
    case TARE_METHOD_PAIRED:
      return _ ("Paired bootstrap");
    case TARE_METHOD_CALIBRATED:
      return _ ("Calibrated");
    case TARE_METHOD_SEQUENTIAL:
      return _ ("Sequential rule");
    case TARE_METHOD_EXACT:
      return _ ("Exact");
    default:
      return NULL;
    }
}

const char *
tare_method_get_label (TareMethod method)
{
  if (method == TARE_METHOD_WELCH)
    return C_ ("interval", "Welch");
  if (method == TARE_METHOD_PAIRED)
    return C_ ("interval", "paired");
  if (method == TARE_METHOD_SEQUENTIAL)
    return C_ ("interval", "sequential");
  return method == TARE_METHOD_CALIBRATED ? C_ ("interval", "calibrated") : NULL;
}

char *
tare_row_describe_reason (const TareRow *row)
{
  g_autofree char *finding = tare_row_describe_finding (row);
  g_autofree char *next_step = tare_row_describe_next_step (row);

  return tare_join (" ", finding,
                    row->certainty != TARE_CERTAINTY_CONFIRMED ? tare_row_explain_certainty (row) : NULL,
                    next_step);
}
