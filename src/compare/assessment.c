/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/assessment.h"

static const TareInterval no_interval = { NAN, NAN, NAN };

static TareAssessment
make_assessment (const TareRow *row, TareMethod method, TareVerdict verdict, TareInterval interval)
{
  gboolean decides = method != TARE_METHOD_NONE && row->decided_by == method;

  return (TareAssessment){
    .row = row,
    .method = method,
    .decides = decides,
    .verdict = decides ? row->verdict : verdict,
    .interval = interval,
    .band = tare_row_get_band (row, method),
  };
}

static void
make_absolute (TareAssessment *assessment, TareInterval interval)
{
  assessment->is_absolute = TRUE;
  assessment->interval = interval;
  assessment->band = (TareBand){ NAN, NAN };
}

TareAssessment
tare_assessment_get_shown (const TareRow *row)
{
  TareAssessment assessment = make_assessment (row, row->decided_by, row->verdict, row->shown);

  if (isnan (row->shown.change) && isfinite (row->difference))
    make_absolute (&assessment, (TareInterval){ row->difference, NAN, NAN });
  return assessment;
}

static TareAssessment
make_opinion (const TareRow *row, TareOpinion opinion, TareInterval interval)
{
  TareAssessment assessment = make_assessment (row, TARE_METHOD_NONE, TARE_VERDICT_NONE, interval);

  assessment.opinion = opinion;
  if (opinion == TARE_OPINION_SCREEN)
    assessment.band = row->screen.limits;
  return assessment;
}

TareAssessment
tare_assessment_get_bootstrap (const TareRow *row)
{
  const TareBootstrapResult *bootstrap = &row->bootstrap;

  if (bootstrap->is_paired)
    return make_assessment (row, TARE_METHOD_PAIRED, bootstrap->verdict, bootstrap->relative);
  if (row->in_order.n_pairs > 0)
    return make_opinion (row, TARE_OPINION_IN_ORDER, row->in_order.relative);
  if (isfinite (bootstrap->relative.low))
    return make_opinion (row, TARE_OPINION_UNPAIRED, bootstrap->relative);
  return make_assessment (row, TARE_METHOD_PAIRED, bootstrap->verdict, no_interval);
}

guint
tare_assessments_list (const TareRow *row, TareAssessment assessments[TARE_MAX_ASSESSMENTS])
{
  TareAssessment shown = tare_assessment_get_shown (row);
  TareAssessment welch = make_assessment (row, TARE_METHOD_WELCH, row->welch.verdict, row->welch.relative);
  guint n = 0;

  if (row->verdict == TARE_VERDICT_FAILED || row->verdict == TARE_VERDICT_INCOMPARABLE
      || row->summary[TARE_SIDE_BASELINE].n_runs == 0 || row->summary[TARE_SIDE_CANDIDATE].n_runs == 0)
    return 0;

  if (isnan (row->welch.relative.change) && isfinite (row->welch.absolute.low))
    make_absolute (&welch, row->welch.absolute);
  if (!isfinite (welch.interval.low))
    welch.interval = no_interval;
  if (row->decided_by == TARE_METHOD_EXACT || row->decided_by == TARE_METHOD_SEQUENTIAL
      || (row->decided_by == TARE_METHOD_NONE && tare_assessment_is_empty (&welch)
          && !tare_assessment_is_empty (&shown)))
    assessments[n++] = shown;
  assessments[n++] = welch;
  assessments[n++] = tare_assessment_get_bootstrap (row);
  if (row->calibrated.verdict != TARE_VERDICT_NONE)
    assessments[n++] =
        make_assessment (row, TARE_METHOD_CALIBRATED, row->calibrated.verdict, row->calibrated.relative);
  if (isfinite (row->screen.change))
    assessments[n++] =
        make_opinion (row, TARE_OPINION_SCREEN, (TareInterval){ row->screen.change, NAN, NAN });
  return n;
}
