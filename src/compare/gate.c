/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/gate.h"

#include <glib/gi18n.h>

#include "base/error.h"

/* In the order of the bits. */
static const char *const ids[] = { "regression", "likely",       "confirmed",    "budget", "missing",
                                   "failed",     "inconclusive", "incomparable", "tail",   NULL };

static TareGate
find_condition (const char *id)
{
  for (guint i = 0; ids[i] != NULL; i++)
    if (g_ascii_strcasecmp (ids[i], id) == 0)
      return 1 << i;
  return 0;
}

gboolean
tare_gate_parse (const char *list, TareGate *gate, GError **error)
{
  g_auto (GStrv) words = g_strsplit (*list != '\0' ? list : " ", ",", -1);

  for (char **word = words; *word != NULL; word++)
    {
      TareGate condition = find_condition (g_strstrip (*word));

      if (condition == 0)
        {
          g_autofree char *known = g_strjoinv (", ", (char **) ids);

          g_set_error (
              error, TARE_ERROR, TARE_ERROR_USAGE,
              _ ("“%s” is not a condition of --fail-on. Give any of these, with commas between: %s."), *word,
              known);
          return FALSE;
        }
      *gate |= condition;
    }
  return TRUE;
}

const char *
tare_gate_to_id (TareGate condition)
{
  return ids[g_bit_nth_lsf (condition, -1)];
}

static TareGate
get_conditions (const TareRow *row)
{
  TareGate conditions = tare_row_fails_budget (row) ? TARE_GATE_BUDGET : 0;

  if (row->verdict == TARE_VERDICT_REGRESSION && !row->is_accepted)
    conditions |= TARE_GATE_REGRESSION | (row->certainty != TARE_CERTAINTY_POSSIBLE ? TARE_GATE_LIKELY : 0)
                  | (row->certainty == TARE_CERTAINTY_CONFIRMED ? TARE_GATE_CONFIRMED : 0);
  if (row->verdict == TARE_VERDICT_REMOVED || tare_row_is_skipped (row))
    conditions |= TARE_GATE_MISSING;
  if (tare_row_is_failed (row))
    conditions |= TARE_GATE_FAILED;
  if (row->verdict == TARE_VERDICT_INCONCLUSIVE)
    conditions |= TARE_GATE_INCONCLUSIVE;
  if (row->verdict == TARE_VERDICT_INCOMPARABLE)
    conditions |= TARE_GATE_INCOMPARABLE;
  if (tare_row_has_worse_tail (row) && !row->is_accepted)
    conditions |= TARE_GATE_TAIL;
  return conditions;
}

guint
tare_gate_count_rows (TareGate gate, const TareComparison *comparison)
{
  guint count = 0;

  for (guint i = 0; i < comparison->n_rows; i++)
    count += (get_conditions (&comparison->rows[i]) & gate) != 0;
  return count;
}

gboolean
tare_gate_is_blind (const TareComparison *comparison)
{
  for (guint i = 0; i < comparison->n_rows; i++)
    if (comparison->rows[i].evidence != TARE_EVIDENCE_NONE)
      return FALSE;
  return comparison->counts[TARE_VERDICT_INCOMPARABLE] > 0;
}
