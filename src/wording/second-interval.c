/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/second-interval.h"

#include <glib/gi18n.h>
#include <math.h>

#include "wording/reason.h"

typedef enum
{
  KIND_NONE,
  KIND_WELCH,
  KIND_PAIRED,
  KIND_RUNS_IN_ORDER,
  KIND_SAMPLES_IN_ORDER,
  KIND_UNPAIRED,
} Kind;

static Kind
choose_kind (const TareRow *row, TareInterval *interval)
{
  Kind kind = row->bootstrap.is_paired ? KIND_PAIRED : KIND_UNPAIRED;

  *interval = row->bootstrap.relative;
  if (row->is_over_pairs)
    {
      kind = KIND_WELCH;
      *interval = row->welch.relative;
    }
  else if (kind == KIND_UNPAIRED && row->in_order.n_pairs > 0)
    {
      kind = row->in_order.over_runs ? KIND_RUNS_IN_ORDER : KIND_SAMPLES_IN_ORDER;
      *interval = row->in_order.relative;
    }
  return row->decided_by != TARE_METHOD_EXACT && isfinite (interval->low) && isfinite (interval->high)
             ? kind
             : KIND_NONE;
}

static TareSecondInterval
describe (Kind kind, TareInterval interval)
{
  switch (kind)
    {
    case KIND_WELCH:
      return (TareSecondInterval){
        tare_method_get_title (TARE_METHOD_WELCH), tare_method_get_label (TARE_METHOD_WELCH),
        _ ("Beside pairs, Welch only informs."),
        _ ("The Welch t-test ignores the pairs. Here it informs and does not decide."), interval
      };
    case KIND_PAIRED:
      return (TareSecondInterval){
        tare_method_get_title (TARE_METHOD_PAIRED), tare_method_get_label (TARE_METHOD_PAIRED),
        _ ("Beside Welch, the paired bootstrap only informs."),
        _ ("The paired bootstrap resamples pairs of runs. Here it informs and does not decide."), interval
      };
    case KIND_RUNS_IN_ORDER:
    case KIND_SAMPLES_IN_ORDER:
      return (TareSecondInterval){
        _ ("Paired bootstrap, in order"), C_ ("interval", "in order"),
        _ ("The paired bootstrap in order informs and never decides."),
        kind == KIND_RUNS_IN_ORDER
            ? _ ("The paired bootstrap in order holds each run against the other side’s run of the same "
                 "number. It informs and never decides.")
            : _ ("The paired bootstrap in order holds each sample against the other side’s sample of the "
                 "same number. It informs and never decides."),
        interval
      };
    case KIND_UNPAIRED:
      return (TareSecondInterval){
        _ ("Unpaired bootstrap"), C_ ("interval", "unpaired"),
        _ ("The unpaired bootstrap informs and never decides."),
        _ ("The unpaired bootstrap stands in where the order is unknown. It informs and never decides."),
        interval
      };
    default:
      return (TareSecondInterval){ .interval = { NAN, NAN, NAN } };
    }
}

TareSecondInterval
tare_row_get_second_interval (const TareRow *row)
{
  TareInterval interval;
  Kind kind = choose_kind (row, &interval);

  return describe (kind, interval);
}

gboolean
tare_rows_share_second_method (const TareRow *a, const TareRow *b)
{
  TareInterval unused;

  return choose_kind (a, &unused) == choose_kind (b, &unused);
}
