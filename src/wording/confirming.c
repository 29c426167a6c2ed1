/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/confirming.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "base/terminal.h"
#include "model/unit.h"
#include "wording/headline.h"
#include "wording/numbers.h"
#include "wording/reason.h"

char *
tare_describe_candidate_code (const char *revision)
{
  return revision != NULL ? g_strdup_printf (_ ("The candidate is the commit %s."), revision)
                          : g_strdup (_ ("The candidate is your working tree."));
}

char *
tare_describe_confirmation (const GPtrArray *rows, const char *revision)
{
  const TareRow *first = g_ptr_array_index (rows, 0);
  guint n = tare_rows_count_benchmarks (rows);

  g_autofree char *subject =
      n == 1
          ? g_strdup_printf (_ ("“%s” is measured on both sides by turns, until it is settled."), first->name)
          : g_strdup_printf (
              ngettext ("%'u benchmark is measured on both sides by turns, until it is settled.",
                        "%'u benchmarks are measured on both sides by turns, until each is settled.", n),
              n);
  g_autofree char *side = tare_describe_candidate_code (revision);

  return tare_join (" ", subject, side);
}

static char *
describe_cost (const TareSequentialResult *result)
{
  guint n = result->n_pairs;
  g_autofree char *time = tare_format_value (result->duration, TARE_UNIT_TIME);

  if (n == 0)
    return NULL;
  if (isnan (result->duration))
    return g_strdup_printf (ngettext ("%'u pair", "%'u pairs", n), n);
  /* Translators: %s is a time, such as "4.20 s". */
  return g_strdup_printf (ngettext ("%'u pair in %s", "%'u pairs in %s", n), n, time);
}

char *
tare_row_describe_standing (const TareRow *row, gboolean is_running)
{
  g_autofree char *verdict = tare_join (" ", tare_row_get_symbol (row), tare_row_get_verdict_title (row));
  g_autofree char *cost = describe_cost (&row->sequential);
  const char *open = is_running ? _ ("Measuring") : _ ("Not settled");

  return tare_join (TARE_PART_SEPARATOR, tare_row_is_open (row) ? open : verdict, cost);
}

char *
tare_describe_confirmation_end (const TareComparison *standing, guint n_open)
{
  g_autofree char *open =
      n_open > 0 ? g_strdup_printf (
          ngettext ("%'u result is not settled yet.", "%'u results are not settled yet.", n_open), n_open)
                 : NULL;

  if (standing == NULL || (n_open > 0 && standing->counts[TARE_VERDICT_REGRESSION] == 0))
    return g_strdup (open != NULL ? open : _ ("Both sides are measured."));

  g_auto (GStrv) sentences = tare_comparison_list_headline (standing, g_strdup);

  return tare_join (" ", sentences[0], open);
}

char *
tare_describe_confirmation_cost (const TareComparison *standing)
{
  g_autoptr (GHashTable) slots = g_hash_table_new (g_int64_hash, g_int64_equal);
  TareSequentialResult whole = { 0 };

  /* No one row need have taken part in every pair. */
  for (const TareRow *row = standing->rows; row < standing->rows + standing->n_rows; row++)
    for (TareSide side = 0; row->sequential.n_pairs > 0 && side < TARE_N_SIDES; side++)
      for (guint i = 0; i < row->series[side]->runs->len; i++)
        {
          const TareRun *run = tare_series_get_run (row->series[side], i);

          if (g_hash_table_add (slots, (gpointer) &run->order))
            whole.duration += run->duration;
        }
  whole.n_pairs = g_hash_table_size (slots) / TARE_N_SIDES;
  return describe_cost (&whole);
}
