/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/gate.h"

#include <glib/gi18n.h>

static void
add_failure (GPtrArray *sentences, TareGate condition, guint n)
{
  if (n > 0)
    g_ptr_array_add (sentences, g_strdup_printf (ngettext ("--fail-on %s holds for %'u row.",
                                                           "--fail-on %s holds for %'u rows.", n),
                                                 tare_gate_to_id (condition), n));
}

GStrv
tare_gate_list_failures (TareGate gate, const TareComparison *comparison)
{
  GPtrArray *sentences = g_ptr_array_new ();

  if (gate != 0 && tare_gate_is_blind (comparison))
    g_ptr_array_add (
        sentences,
        g_strdup (_ ("--fail-on holds because nothing was compared: the rows that match are incomparable.")));
  for (TareGate condition = 1; condition <= gate; condition <<= 1)
    if (gate & condition)
      add_failure (sentences, condition, tare_gate_count_rows (condition, comparison));
  g_ptr_array_add (sentences, NULL);
  return (GStrv) g_ptr_array_free (sentences, FALSE);
}

GStrv
tare_gate_list_ranking_failures (TareGate gate, const TareRanking *ranking)
{
  GPtrArray *sentences = g_ptr_array_new ();

  for (TareGate condition = 1; condition <= gate; condition <<= 1)
    if (gate & condition)
      add_failure (sentences, condition, tare_ranking_count_for_gate (ranking, condition));
  g_ptr_array_add (sentences, NULL);
  return (GStrv) g_ptr_array_free (sentences, FALSE);
}

GStrv
tare_gate_list_history_failures (TareGate gate, const TareHistory *history)
{
  GPtrArray *sentences = g_ptr_array_new ();

  if (gate & TARE_GATE_REGRESSION)
    add_failure (sentences, TARE_GATE_REGRESSION, tare_history_count (history).n_regressed);
  g_ptr_array_add (sentences, NULL);
  return (GStrv) g_ptr_array_free (sentences, FALSE);
}

const char *
tare_gate_get_title (gboolean passes)
{
  return passes ? _ ("Gate passed") : _ ("Gate failed");
}

char *
tare_gate_describe_outcome (TareGate gate, GStrv failures)
{
  if (*failures != NULL)
    return g_strjoinv (" ", failures);

  g_autoptr (GString) list = g_string_new (NULL);

  for (TareGate condition = 1; condition <= gate; condition <<= 1)
    if (gate & condition)
      g_string_append_printf (list, "%s%s", list->len > 0 ? "," : "", tare_gate_to_id (condition));
  return g_strdup_printf (_ ("--fail-on %s holds for no row."), list->str);
}
