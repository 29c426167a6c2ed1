/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/gate.h"

#include <glib/gi18n.h>

GStrv
tare_gate_list_failures (TareGate gate, const TareComparison *comparison)
{
  GPtrArray *sentences = g_ptr_array_new ();

  if (gate != 0 && tare_gate_is_blind (comparison))
    g_ptr_array_add (
        sentences,
        g_strdup (_ ("--fail-on holds because nothing was compared: the rows that match are incomparable.")));
  for (TareGate condition = 1; condition <= gate; condition <<= 1)
    {
      guint n = gate & condition ? tare_gate_count_rows (condition, comparison) : 0;

      if (n > 0)
        g_ptr_array_add (sentences, g_strdup_printf (ngettext ("--fail-on %s holds for %'u row.",
                                                               "--fail-on %s holds for %'u rows.", n),
                                                     tare_gate_to_id (condition), n));
    }
  g_ptr_array_add (sentences, NULL);
  return (GStrv) g_ptr_array_free (sentences, FALSE);
}

char *
tare_gate_describe_pass (TareGate gate)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (TareGate condition = 1; condition <= gate; condition <<= 1)
    if (gate & condition)
      g_string_append_printf (list, "%s%s", list->len > 0 ? "," : "", tare_gate_to_id (condition));
  return g_strdup_printf (_ ("--fail-on %s holds for no row."), list->str);
}
