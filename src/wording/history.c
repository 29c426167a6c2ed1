/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/history.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/join.h"
#include "model/commit.h"
#include "model/recording.h"
#include "wording/advice.h"
#include "wording/numbers.h"
#include "wording/phrases.h"
#include "wording/privacy.h"
#include "wording/set.h"

/* Gives NULL for a count of 0. The message has one "%'u". */
#define COUNT(phrases, n, message)                                                                           \
  ((n) > 0 ? tare_phrases_keep (phrases, g_strdup_printf (message, n)) : NULL)

char *
tare_history_describe_headline (const TareHistoryCounts *counts)
{
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();

  if (counts->n_changed == 0)
    return g_strdup (counts->n_steady > 0 ? _ ("No step and no creep")
                                          : _ ("Too few points to find changes"));
  return tare_join (
      ", ",
      COUNT (phrases, counts->n_steps,
             ngettext ("%'u step for the worse", "%'u steps for the worse", counts->n_steps)),
      COUNT (phrases, counts->n_creeps,
             ngettext ("%'u creep for the worse", "%'u creeps for the worse", counts->n_creeps)),
      COUNT (phrases, counts->n_accepted,
             ngettext ("%'u accepted regression", "%'u accepted regressions", counts->n_accepted)),
      COUNT (phrases, counts->n_improvements,
             ngettext ("%'u improvement", "%'u improvements", counts->n_improvements)));
}

TareTone
tare_history_get_tone (const TareHistoryCounts *counts)
{
  if (counts->n_steps + counts->n_creeps > 0)
    return TARE_TONE_RED;
  return counts->n_improvements > 0 ? TARE_TONE_GREEN : TARE_TONE_GREY;
}

char *
tare_history_describe_steady (const TareHistoryCounts *counts)
{
  guint n = counts->n_steady;

  if (n == 0)
    return NULL;
  return g_strdup_printf (
      counts->n_changed > 0
          ? ngettext ("%'u other result has no clear change.", "%'u other results have no clear change.", n)
          : ngettext ("%'u result has no clear change.", "%'u results have no clear change.", n),
      n);
}

char *
tare_history_describe_short (const TareHistoryCounts *counts)
{
  if (counts->n_short == 0)
    return NULL;
  return g_strdup_printf (
      ngettext ("%'u result has too few points. Telling a change from noise takes %d from one machine.",
                "%'u results have too few points. Telling a change from noise takes %d from one machine.",
                counts->n_short),
      counts->n_short, TARE_LEAST_HISTORY);
}

char *
tare_machine_format_title (const TareMachine *machine)
{
  if (machine->id != NULL && !tare_machine_is_key (machine->id))
    return g_strdup (machine->id);

  char *facts = tare_result_set_describe_environment (machine->description);

  return facts != NULL ? facts : g_strdup (machine->id != NULL ? machine->id : _ ("unknown machine"));
}

char *
tare_history_describe_scope (const TareHistory *history, const TareHistoryCounts *counts)
{
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();
  const TareMachine *machine = tare_timeline_get_machine (history->timeline, counts->machine);
  guint n = counts->n_machines;

  return tare_join (
      TARE_PART_SEPARATOR,
      COUNT (phrases, counts->n_moments, ngettext ("%'u point", "%'u points", counts->n_moments)),
      history->branch,
      n > 1                 ? COUNT (phrases, n,
                                     ngettext ("%'u machine, judged by itself", "%'u machines, each judged by itself", n))
      : machine->id != NULL ? tare_phrases_keep (phrases, tare_machine_format_title (machine))
                            : NULL,
      history->is_synthetic ? _ ("synthetic data") : NULL);
}

char *
tare_history_state_remark (const TareHistory *history, TareHistoryRemark remark)
{
  guint n = history->remarks[remark];

  switch (remark)
    {
    case TARE_HISTORY_EXPERIMENTS:
      return g_strdup_printf (
          ngettext ("%'u run of an experiment is left out, as it was measured in another way.",
                    "%'u runs of experiments are left out, as they were measured in another way.", n),
          n);
    case TARE_HISTORY_UNCOMMITTED:
      return g_strdup_printf (
          ngettext ("%'u run of uncommitted code is left out, as no commit holds what it measured.",
                    "%'u runs of uncommitted code are left out, as no commit holds what they measured.", n),
          n);
    case TARE_HISTORY_OTHER_BRANCHES:
      return g_strdup_printf (ngettext ("%'u run from another branch is left out.",
                                        "%'u runs from other branches are left out.", n),
                              n);
    case TARE_HISTORY_OTHER_MACHINES:
      return g_strdup_printf (ngettext ("%'u run from another machine is left out.",
                                        "%'u runs from other machines are left out.", n),
                              n);
    case TARE_HISTORY_FAILURES:
      return g_strdup_printf (ngettext ("%'u value is missing, as its benchmark failed or was skipped.",
                                        "%'u values are missing, as their benchmarks failed or were skipped.",
                                        n),
                              n);
    case TARE_HISTORY_OTHER_UNITS:
      return g_strdup_printf (
          ngettext ("%'u value is left out, as its benchmark has another kind of unit now.",
                    "%'u values are left out, as their benchmarks have another kind of unit now.", n),
          n);
    case TARE_HISTORY_WITHOUT_COMMIT:
      return g_strdup_printf (ngettext ("%'u point has no commit, and is placed by its date.",
                                        "%'u points have no commit, and are placed by their dates.", n),
                              n);
    case TARE_HISTORY_BEYOND_CLONE:
      return g_strdup_printf (ngettext ("%'u point is placed by its date, as this shallow clone lacks its "
                                        "commit. “git fetch --unshallow” gets it.",
                                        "%'u points are placed by their dates, as this shallow clone lacks "
                                        "their commits. “git fetch --unshallow” gets them.",
                                        n),
                              n);
    case TARE_HISTORY_OFF_BRANCH:
      return g_strdup_printf (ngettext ("%'u point is placed by its date, as the branch does not lead to its "
                                        "commit. It may have been rebased, or not pulled yet.",
                                        "%'u points are placed by their dates, as the branch does not lead "
                                        "to their commits. They may have been rebased, or not pulled yet.",
                                        n),
                              n);
    default:
      return g_strdup_printf (
          ngettext ("%'u point is placed by its date, as no repository here has its branch.",
                    "%'u points are placed by their dates, as no repository here has their branch.", n),
          n);
    }
}

char *
tare_history_describe_remark (const TareHistory *history, TareHistoryRemark remark)
{
  g_autofree char *statement = tare_history_state_remark (history, remark);

  return tare_join (" ", statement, remark == TARE_HISTORY_OTHER_BRANCHES ? _ ("See --branch.") : NULL,
                    remark == TARE_HISTORY_OTHER_MACHINES ? _ ("“--machine all” gives each machine a line.")
                                                          : NULL);
}

const char *
tare_history_get_advice (void)
{
  return _ ("This branch has no history yet. Store each commit’s results with “tare import”, or fill in "
            "past commits with “tare backfill”.");
}

char *
tare_history_explain_absence (const TareHistory *history)
{
  GString *text = g_string_new (
      history->timeline->moments->len > 0
          ? _ ("No benchmark of this history is left to show. Check --filter, and “ignore” in tare.ini.")
          : tare_history_get_advice ());

  for (TareHistoryRemark remark = 0; remark < TARE_HISTORY_WITHOUT_COMMIT; remark++)
    if (history->remarks[remark] > 0)
      {
        g_autofree char *sentence = tare_history_describe_remark (history, remark);

        g_string_append_printf (text, " %s", sentence);
      }
  return g_string_free (text, FALSE);
}

const char *
tare_history_remark_to_id (TareHistoryRemark remark)
{
  static const char *const ids[] = {
    "experiments", "uncommitted",    "other_branches", "other_machines", "failures",
    "other_units", "without_commit", "beyond_clone",   "off_branch",     "without_git",
  };

  G_STATIC_ASSERT (G_N_ELEMENTS (ids) == TARE_N_HISTORY_REMARKS);
  return ids[remark];
}

char *
tare_trend_format_title (const TareTrend *trend, gboolean keep_private)
{
  g_autofree char *name = tare_privacy_filter (trend->name, keep_private || !trend->has_incidental_name);

  return trend->has_siblings ? g_strconcat (name, TARE_PART_SEPARATOR, trend->metric, NULL)
                             : g_steal_pointer (&name);
}

char *
tare_trend_name_point (const TareTrend *trend, gsize index)
{
  const TareMoment *moment = tare_trend_get_moment (trend, index);

  return moment->commit != NULL && !trend->timeline->is_of_files ? tare_format_commit (moment->commit)
                                                                 : g_strdup (moment->label);
}

char *
tare_trend_describe_overall (const TareTrend *trend)
{
  const TareTrendLine *line = tare_trend_get_newest_line (trend);
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();
  const char *last =
      tare_phrases_value (phrases, tare_trend_get_point (trend, line->last)->value, trend->unit);

  if (line->n_points == 1)
    return g_strdup_printf (_ ("%s at its only point"), last);
  return g_strdup_printf (
      ngettext ("%s from first to last of %'u point: %s → %s", "%s from first to last of %'u points: %s → %s",
                line->n_points),
      tare_phrases_change (phrases, tare_trend_get_overall_change (trend)), line->n_points,
      tare_phrases_value (phrases, tare_trend_get_point (trend, line->first)->value, trend->unit), last);
}

char *
tare_trend_describe (const TareTrend *trend)
{
  g_autoptr (GPtrArray) sentences = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autofree char *overall = tare_trend_describe_overall (trend);

  for (guint i = 0; i < trend->findings->len; i++)
    g_ptr_array_add (sentences, tare_finding_describe (trend, tare_trend_get_finding (trend, i)));
  if (tare_trend_is_short (trend))
    /* Translators: the second is such as "+3.1% from first to last of 5 points: 20 ms → 20.6 ms". */
    g_ptr_array_add (
        sentences,
        g_strdup_printf (_ ("Telling a change from noise takes %d points from one machine. So far: %s."),
                         TARE_LEAST_HISTORY, overall));
  else if (sentences->len == 0)
    g_ptr_array_add (sentences,
                     g_strdup_printf (_ ("No step or creep stands out from the noise: %s."), overall));
  return g_strjoinv (" ", (char **) sentences->pdata);
}

char *
tare_finding_format_change (const TareTrend *trend, const TareTrendFinding *finding)
{
  return isfinite (finding->change) ? tare_format_change (finding->change)
                                    : tare_format_difference (finding->after - finding->before, trend->unit);
}

typedef enum
{
  PLACE_CREEP,
  PLACE_POINT,
  PLACE_COMMITS,
  PLACE_RANGE,
} PlaceKind;

/* Where a finding lies, and the figures that sentences on it need. */
typedef struct
{
  PlaceKind kind;
  guint n_suspects;
  const char *good, *bad, *change, *before, *after;
} Place;

static Place
find_place (const TareTrend *trend, const TareTrendFinding *finding, TarePhrases *phrases)
{
  g_autoptr (GPtrArray) suspects = tare_trend_list_suspects (trend, finding);

  return (Place){
    .kind = finding->is_gradual                          ? PLACE_CREEP
            : suspects->len == 1                         ? PLACE_POINT
            : tare_trend_knows_suspects (trend, finding) ? PLACE_COMMITS
                                                         : PLACE_RANGE,
    .n_suspects = suspects->len,
    .good = tare_phrases_keep (phrases, tare_trend_name_point (trend, finding->good)),
    .bad = tare_phrases_keep (phrases, tare_trend_name_point (trend, finding->bad)),
    .change = tare_phrases_keep (phrases, tare_finding_format_change (trend, finding)),
    .before = tare_phrases_value (phrases, finding->before, trend->unit),
    .after = tare_phrases_value (phrases, finding->after, trend->unit),
  };
}

static char *
summarize_finding (const TareTrend *trend, const TareTrendFinding *finding)
{
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();
  Place place = find_place (trend, finding, phrases);

  if (place.kind == PLACE_POINT)
    /* Translators: a change and a commit. */
    return g_strdup_printf (C_ ("history", "%s at %s"), place.change, place.bad);
  /* Translators: a change, and two commits or file names. */
  return g_strdup_printf (place.kind == PLACE_CREEP ? _ ("%s gradually, from %s to %s")
                                                    : _ ("%s between %s and %s"),
                          place.change, place.good, place.bad);
}

char *
tare_trend_summarize (const TareTrend *trend)
{
  const TareTrendFinding *finding = tare_trend_get_main_finding (trend);
  guint n = tare_trend_get_newest_line (trend)->n_points, n_more = trend->findings->len - 1;

  if (finding == NULL)
    return g_strdup_printf (tare_trend_is_short (trend) ? ngettext ("Only %'u point", "Only %'u points", n)
                                                        : ngettext ("No clear change in %'u point",
                                                                    "No clear change in %'u points", n),
                            n);

  g_autoptr (TarePhrases) phrases = tare_phrases_new ();

  return tare_join (TARE_PART_SEPARATOR, finding->is_accepted ? _ ("Accepted") : NULL,
                    tare_phrases_keep (phrases, summarize_finding (trend, finding)),
                    COUNT (phrases, n_more, ngettext ("%'u more change", "%'u more changes", n_more)));
}

static char *
describe_place (const Place *place)
{
  switch (place->kind)
    {
    case PLACE_CREEP:
      return g_strdup_printf (_ ("Crept by %s from %s to %s: %s → %s."), place->change, place->good,
                              place->bad, place->before, place->after);
    case PLACE_POINT:
      return g_strdup_printf (_ ("Stepped by %s at %s: %s → %s."), place->change, place->bad, place->before,
                              place->after);
    case PLACE_COMMITS:
      return g_strdup_printf (
          ngettext ("Stepped by %s at the %'u commit after %s, up to %s: %s → %s.",
                    "Stepped by %s at one of the %'u commits after %s, up to %s: %s → %s.",
                    place->n_suspects),
          place->change, place->n_suspects, place->good, place->bad, place->before, place->after);
    default:
      return g_strdup_printf (_ ("Stepped by %s between %s and %s: %s → %s."), place->change, place->good,
                              place->bad, place->before, place->after);
    }
}

/* NULL if the trend has no other. */
static char *
describe_machine (const TareTrend *trend, guint machine)
{
  for (guint i = 0; i < trend->lines->len; i++)
    if (tare_trend_get_line (trend, i)->machine != machine)
      {
        g_autofree char *title =
            tare_machine_format_title (tare_timeline_get_machine (trend->timeline, machine));

        return g_strdup_printf (_ ("Measured on %s."), title);
      }
  return NULL;
}

char *
tare_finding_describe (const TareTrend *trend, const TareTrendFinding *finding)
{
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();
  Place place = find_place (trend, finding, phrases);
  g_autofree char *change = describe_place (&place);
  g_autofree char *machine = describe_machine (trend, tare_trend_get_moment (trend, finding->index)->machine);
  g_autofree char *acceptance = finding->is_accepted ? tare_describe_acceptance (trend->accept_reason) : NULL;

  return tare_join (" ", change, machine, acceptance);
}

const char *
tare_finding_get_title (const TareTrendFinding *finding)
{
  if (finding->is_accepted)
    return _ ("Accepted regression");
  return finding->is_regression ? _ ("Regression") : _ ("Improvement");
}

TareTone
tare_finding_get_tone (const TareTrendFinding *finding)
{
  return finding->is_accepted ? TARE_TONE_GREY : finding->is_regression ? TARE_TONE_RED : TARE_TONE_GREEN;
}

char *
tare_finding_suggest_bisection (const TareTrend *trend, const TareTrendFinding *finding)
{
  if (!tare_trend_can_search (trend, finding))
    return NULL;

  g_autofree char *good = tare_format_commit (tare_trend_get_moment (trend, finding->good)->commit);
  g_autofree char *bad = tare_format_commit (tare_trend_get_moment (trend, finding->bad)->commit);
  g_autofree char *name = g_shell_quote (trend->name);

  if (trend->has_incidental_name)
    return g_strdup_printf ("tare bisect %s %s -- COMMAND", good, bad);
  return g_strdup_printf ("tare bisect %s %s --filter=%s --results - -- COMMAND", good, bad, name);
}
