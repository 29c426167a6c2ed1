/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/ranking.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "base/terminal.h"
#include "model/parameters.h"
#include "wording/evidence.h"
#include "wording/numbers.h"
#include "wording/phrases.h"

#define MOST_CHOICES_OF_KEYS 4
#define LONGEST_SYMBOL 2

char *
tare_contest_format_title (const TareContest *contest)
{
  return tare_join (TARE_PART_SEPARATOR, g_str_equal (contest->name, "*") ? NULL : contest->name,
                    *contest->metric != '\0' ? contest->metric : _ ("Value"));
}

const char *
tare_contest_get_case_heading (const TareContest *contest)
{
  return contest->over != NULL ? contest->over : _ ("Benchmark");
}

char *
tare_case_format_title (const TareContest *contest, const TareCase *subject)
{
  if (contest->over == NULL || tare_parameter_is_unnamed (contest->over))
    return g_strdup (subject->label);

  /* "512 bytes", but "size 512" and "n = 512". */
  if (strlen (contest->over) <= LONGEST_SYMBOL)
    return g_strconcat (contest->over, " = ", subject->label, NULL);
  if (contest->is_sweep && g_str_has_suffix (contest->over, "s"))
    return g_strconcat (subject->label, " ", contest->over, NULL);
  return g_strconcat (contest->over, " ", subject->label, NULL);
}

char *
tare_ranking_describe_keys (const TareRanking *ranking)
{
  g_autoptr (GPtrArray) choices = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < ranking->n_contests && choices->len <= MOST_CHOICES_OF_KEYS; i++)
    {
      const TareContest *contest = &ranking->contests[i];
      g_autofree char *choice = contest->over != NULL
                                    ? g_strdup_printf (_ ("by %s, over %s"), contest->by, contest->over)
                                    : g_strdup_printf (_ ("by %s"), contest->by);

      if (!g_ptr_array_find_with_equal_func (choices, choice, g_str_equal, NULL))
        g_ptr_array_add (choices,
                         choices->len < MOST_CHOICES_OF_KEYS ? g_steal_pointer (&choice) : g_strdup ("…"));
    }
  return tare_join_array ("; ", (const char **) choices->pdata, choices->len);
}

char *
tare_ranking_describe_basis (const TareRanking *ranking)
{
  guint n = ranking->n_runs;
  g_autofree char *confidence = tare_format_share (tare_policy_get_general (ranking->policy)->confidence);
  g_autofree char *level = g_strdup_printf (_ ("%s confidence, with Holm’s correction"), confidence);
  g_autofree char *basis = g_strdup_printf (ranking->evidence == TARE_EVIDENCE_PAIRED
                                                ? ngettext ("%u pair", "%u pairs", n)
                                                : ngettext ("%u run each", "%u runs each", n),
                                            n);

  if (ranking->evidence == TARE_EVIDENCE_NONE || ranking->evidence == TARE_EVIDENCE_EXACT)
    return NULL;
  return tare_join (TARE_PART_SEPARATOR, basis, level);
}

char *
tare_ranking_describe_method (const TareRanking *ranking)
{
  g_autofree char *basis = tare_ranking_describe_basis (ranking);

  return tare_join (TARE_PART_SEPARATOR, tare_evidence_get_title (ranking->evidence), basis);
}

const char *
tare_ranking_get_caution (const TareRanking *ranking)
{
  if (ranking->evidence == TARE_EVIDENCE_SINGLE_RUN)
    return _ (
        "Provisional: with so few runs, luck can look like a lead, so variants tie unless the gap stands out "
        "from the noise. Rank a folder of three or more runs.");
  return ranking->evidence == TARE_EVIDENCE_REPEATED ? tare_evidence_get_explanation (ranking->evidence)
                                                     : NULL;
}

char *
tare_ranking_describe_left_out (const TareRanking *ranking)
{
  guint n = ranking->n_left_out;

  if (n == 0)
    return NULL;
  return g_strdup_printf (
      ngettext ("%'u benchmark is left out: it has no rival by these keys, or no direction.",
                "%'u benchmarks are left out: they have no rival by these keys, or no direction.", n),
      n);
}

char *
tare_contender_format_value (const TareContest *contest, const TareContender *contender)
{
  static const char *const gaps[] = { NC_ ("gap", "missing"), NC_ ("gap", "failed"), NC_ ("gap", "skipped"),
                                      NC_ ("gap", "incomparable") };

  if (tare_contender_is_ranked (contender))
    return tare_format_value (contender->value, contest->unit);
  return g_strdup (g_dpgettext2 (NULL, "gap", gaps[contender->placing]));
}

char *
tare_contender_format_starred (const TareContest *contest, const TareContender *contender)
{
  g_autofree char *value = tare_contender_format_value (contest, contender);

  return tare_join (" ", contender->placing == TARE_PLACING_FIRST ? TARE_FIRST_PLACE_SYMBOL : NULL, value);
}

static char *
format_factor (double factor)
{
  if (factor < 0.1 || factor >= 1e9)
    return g_strdup_printf ("%.2g×", fmax (factor, 0));
  return g_strdup_printf ("%'.*f×", factor < 9.995 ? 2 : factor < 99.95 ? 1 : 0, factor);
}

char *
tare_contender_format_ratio (const TareCase *subject, const TareContender *contender)
{
  return contender != &subject->contenders[subject->leader] && !isnan (contender->ratio)
                 && contender->value != 0
             ? format_factor (contender->ratio)
             : NULL;
}

char *
tare_contender_format_interval (const TareCase *subject, const TareContender *contender)
{
  if (contender == &subject->contenders[subject->leader] || isnan (contender->low))
    return NULL;

  return tare_format_span (format_factor (contender->low), format_factor (contender->high));
}

static const char *
explain_placing (TarePhrases *phrases, const TareCase *subject, const TareContender *contender)
{
  const TareSeries *series = contender->series;

  switch (contender->placing)
    {
    case TARE_PLACING_MISSING:
      return _ ("The results hold no values for this variant here.");
    case TARE_PLACING_FAILED:
    case TARE_PLACING_SKIPPED:
      return tare_phrases_message (phrases, series->failure != NULL       ? series->failure
                                            : series->skip_reason != NULL ? series->skip_reason
                                                                          : "");
    case TARE_PLACING_INCOMPARABLE:
      return _ ("Its unit, direction, version or kind of work is not that of the others.");
    case TARE_PLACING_BEHIND:
      return tare_phrases_keep (phrases,
                                g_strdup_printf (_ ("Place %u of %u."), contender->place, subject->n_ranked));
    default:
      break;
    }
  if (subject->n_ranked == 1)
    return _ ("No other variant has values here.");
  if (contender == &subject->contenders[subject->leader])
    return subject->n_first > 1 ? _ ("It has the best value, but shares first place.") : _ ("First place.");
  return contender->may_be_luck ? _ ("It shares first place: one run’s luck could explain the gap.")
                                : _ ("It shares first place: it cannot be told from the best.");
}

char *
tare_contender_describe (const TareContest *contest, const TareCase *subject, guint variant)
{
  const TareContender *contender = &subject->contenders[variant];
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();
  g_autofree char *where = tare_case_format_title (contest, subject);
  g_autofree char *who = tare_join (", ", contest->variants[variant], where);
  g_autofree char *value = tare_contender_format_value (contest, contender);
  g_autofree char *heading =
      g_strdup_printf (_ ("%s: %s"), who != NULL ? g_strdelimit (who, "\n", ' ') : "", value);
  g_autofree char *ratio = tare_contender_format_ratio (subject, contender);
  g_autofree char *interval = tare_contender_format_interval (subject, contender);
  const char *leader = contest->variants[subject->leader];
  g_autofree char *gap =
      interval != NULL && ratio != NULL
          ? g_strdup_printf (_ ("%s the value of %s (interval: %s)."), ratio, leader, interval)
      : ratio != NULL ? g_strdup_printf (_ ("%s the value of %s."), ratio, leader)
                      : NULL;

  return tare_join ("\n", heading, explain_placing (phrases, subject, contender), gap);
}

char *
tare_case_summarize (const TareContest *contest, const TareCase *subject)
{
  GString *text = g_string_new (NULL);
  guint order[TARE_MAX_VARIANTS];

  tare_case_order_variants (contest, subject, order);
  for (guint i = 0; i < contest->n_variants; i++)
    {
      g_autofree char *value = tare_contender_format_value (contest, &subject->contenders[order[i]]);

      g_string_append (text, i > 0 ? "; " : "");
      g_string_append_printf (text, _ ("%s: %s"), contest->variants[order[i]], value);
    }
  return g_string_free (text, FALSE);
}

const char *
tare_get_ranking_offer (void)
{
  return _ ("These results hold variants. To see which is best:");
}
