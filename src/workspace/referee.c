/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/referee.h"

#include <glib/gi18n.h>
#include <time.h>

#include "base/error.h"
#include "compare/policy/recall.h"
#include "workspace/agenda.h"

/* Where a look at millions of samples costs more CPU time than this, it is skipped until measuring has taken
 * several times as long. The rule settles at the same pair however late it looks. */
#define COSTLY_LOOK (500 * G_TIME_SPAN_MILLISECOND)
#define MEASURING_PER_LOOK 4

struct TareReferee
{
  TarePolicy *policy;
  guint n_rows;             /* that share the chance of a false alarm */
  guint enough_regressions; /* to stop at */
  TareComparison *standing;
  TareAgenda *agenda;
  TareRuling ruling;
  gint64 next_look;
};

static void
override_number (TarePolicy *policy, const char *key, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  tare_policy_override (policy, key, g_ascii_formatd (text, sizeof text, "%.15g", value), NULL);
}

static guint
count_regressions (const TareComparison *comparison)
{
  guint count = 0;

  for (guint i = 0; i < comparison->n_rows; i++)
    count += tare_row_is_confirmed_regression (&comparison->rows[i]);
  return count;
}

static gboolean
refuse (const char *message, GError **error)
{
  g_set_error_literal (error, TARE_ERROR, TARE_ERROR_CONFLICT, message);
  return FALSE;
}

static gboolean
take_over (TareReferee *referee, TareResultSet *const *earlier, GError **error)
{
  const char *pairs = tare_environment_get (earlier[TARE_ARM_CANDIDATE]->environment, TARE_FACT_PAIRS);
  const TareSettings *asked = tare_policy_get_general (referee->policy);
  g_autoptr (TarePolicy) plain = tare_policy_new ();
  g_autoptr (TarePolicy) former =
      tare_policy_recall (plain, earlier[TARE_ARM_BASELINE], earlier[TARE_ARM_CANDIDATE], &referee->n_rows);
  double find = tare_policy_get_general (former)->find;

  if (pairs == NULL)
    return refuse (_ ("Only an experiment that was measured with --find can be continued."), error);
  if (tare_policy_overrides (referee->policy, "find")
      && (tare_exceeds (asked->find, find) || tare_exceeds (find, asked->find)))
    return refuse (_ ("The experiment to continue looked for a change of another size, which has to stay the "
                      "same. Give that, or start afresh."),
                   error);

  double n_pairs = g_ascii_strtod (pairs, NULL);

  if (n_pairs >= TARE_SEQUENTIAL_MOST_PAIRS)
    return refuse (_ ("The experiment has as many pairs as it can take. Look for a larger change."), error);
  override_number (referee->policy, "find", 100 * find);
  override_number (referee->policy, "max-pairs",
                   MIN (n_pairs + asked->max_pairs, TARE_SEQUENTIAL_MOST_PAIRS));

  g_autoptr (TareComparison) comparison = tare_comparison_new (
      earlier[TARE_ARM_BASELINE], earlier[TARE_ARM_CANDIDATE], referee->policy, NULL, error);

  if (comparison == NULL)
    return FALSE;
  if (referee->enough_regressions < G_MAXUINT)
    referee->enough_regressions += count_regressions (comparison);
  return tare_comparison_has_open_rows (comparison)
         || refuse (_ ("The experiment is settled, so there is nothing to continue."), error);
}

TareReferee *
tare_referee_new (const TarePolicy *policy, TareResultSet *const *earlier, gboolean fails_fast,
                  GError **error)
{
  g_autoptr (TareReferee) referee = g_new0 (TareReferee, 1);

  referee->policy = tare_policy_copy (policy);
  referee->enough_regressions = fails_fast ? 1 : G_MAXUINT;
  referee->agenda = tare_agenda_new ();
  tare_policy_override (referee->policy, "method", tare_method_to_id (TARE_METHOD_SEQUENTIAL), NULL);
  return earlier == NULL || take_over (referee, earlier, error) ? g_steal_pointer (&referee) : NULL;
}

void
tare_referee_free (TareReferee *referee)
{
  tare_policy_unref (referee->policy);
  g_clear_pointer (&referee->standing, tare_comparison_unref);
  tare_agenda_free (referee->agenda);
  g_free (referee);
}

void
tare_referee_sign (const TareReferee *referee, TareResultSet *const sets[TARE_N_ARMS])
{
  for (int i = 0; i < TARE_N_ARMS; i++)
    tare_policy_remember (referee->policy, referee->n_rows, sets[i]);
}

static guint
count_judged_rows (const TareComparison *comparison)
{
  guint count = 0;

  for (guint i = 0; i < comparison->n_rows; i++)
    count += !comparison->rows[i].is_extra && comparison->rows[i].decided_by == TARE_METHOD_SEQUENTIAL;
  return count;
}

/* Rows can join late, such as allocations that begin to vary. The limit then rises for all. */
static gboolean
compare (TareReferee *referee, TareResultSet *const sets[TARE_N_ARMS], GError **error)
{
  g_autoptr (TareComparison) comparison = NULL;

  do
    {
      if (comparison != NULL)
        referee->n_rows = count_judged_rows (comparison);
      g_clear_pointer (&comparison, tare_comparison_unref);
      tare_referee_sign (referee, sets);
      comparison = tare_comparison_new (sets[TARE_ARM_BASELINE], sets[TARE_ARM_CANDIDATE], referee->policy,
                                        NULL, error);
      if (comparison == NULL)
        return FALSE;
    }
  while (count_judged_rows (comparison) > referee->n_rows);

  g_clear_pointer (&referee->standing, tare_comparison_unref);
  referee->standing = g_steal_pointer (&comparison);
  return TRUE;
}

static void
take_stock (TareReferee *referee, guint n_pairs)
{
  const TareComparison *standing = referee->standing;
  gboolean has_work = tare_agenda_revise (referee->agenda, standing, n_pairs);

  referee->ruling = (TareRuling){ has_work && count_regressions (standing) < referee->enough_regressions,
                                  tare_agenda_get_series (referee->agenda) };
  for (const TareRow *row = standing->rows; row < standing->rows + standing->n_rows; row++)
    {
      gboolean is_open = tare_row_is_open (row);
      gboolean is_settled = !is_open && !row->is_extra && row->decided_by == TARE_METHOD_SEQUENTIAL;

      referee->ruling.n_settled += is_settled;
      referee->ruling.n_rows += is_open || is_settled;
    }
}

static gboolean
is_out_of_pairs (const TareReferee *referee, guint n_pairs)
{
  return n_pairs >= MIN (tare_policy_get_general (referee->policy)->max_pairs
                             + tare_agenda_count_partial_pairs (referee->agenda),
                         TARE_SEQUENTIAL_MOST_PAIRS);
}

gboolean
tare_referee_rule (TareReferee *referee, TareResultSet *const sets[TARE_N_ARMS], guint n_pairs,
                   TareRuling *ruling, GError **error)
{
  if (g_get_monotonic_time () >= referee->next_look || is_out_of_pairs (referee, n_pairs))
    {
      clock_t start = clock ();

      if (!compare (referee, sets, error))
        return FALSE;
      take_stock (referee, n_pairs);

      gint64 cost = (gint64) (clock () - start) * G_USEC_PER_SEC / CLOCKS_PER_SEC;

      referee->next_look = cost > COSTLY_LOOK ? g_get_monotonic_time () + MEASURING_PER_LOOK * cost : 0;
    }
  *ruling = referee->ruling;
  ruling->goes_on &= !is_out_of_pairs (referee, n_pairs);
  return TRUE;
}

const TareComparison *
tare_referee_get_standing (const TareReferee *referee)
{
  return referee->standing;
}
