/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/second-interval.h"

#include <glib/gi18n.h>
#include <math.h>

#include "wording/reason.h"

static TareSecondInterval
choose_interval (const TareRow *row)
{
  if (row->is_over_pairs)
    return (TareSecondInterval){
      tare_method_get_title (TARE_METHOD_WELCH), tare_method_get_label (TARE_METHOD_WELCH),
      _ ("Beside pairs, Welch only informs."),
      _ ("The Welch t-test ignores the pairs. Here it informs and does not decide."), row->welch.relative
    };
  if (row->bootstrap.is_paired)
    return (TareSecondInterval){
      tare_method_get_title (TARE_METHOD_PAIRED), tare_method_get_label (TARE_METHOD_PAIRED),
      _ ("Beside Welch, the paired bootstrap only informs."),
      _ ("The paired bootstrap resamples pairs of runs. Here it informs and does not decide."),
      row->bootstrap.relative
    };
  if (row->in_order.n_pairs > 0)
    return (TareSecondInterval){
      _ ("Paired bootstrap, in order"), C_ ("interval", "in order"),
      _ ("The paired bootstrap in order informs and never decides."),
      row->in_order.over_runs
          ? _ ("The paired bootstrap in order holds each run against the other side’s run of the same "
               "number. It informs and never decides.")
          : _ ("The paired bootstrap in order holds each sample against the other side’s sample of the same "
               "number. It informs and never decides."),
      row->in_order.relative
    };
  return (TareSecondInterval){
    _ ("Unpaired bootstrap"), C_ ("interval", "unpaired"),
    _ ("The unpaired bootstrap informs and never decides."),
    _ ("The unpaired bootstrap stands in where the order is unknown. It informs and never decides."),
    row->bootstrap.relative
  };
}

TareSecondInterval
tare_row_get_second_interval (const TareRow *row)
{
  TareSecondInterval second = choose_interval (row);

  if (row->decided_by == TARE_METHOD_EXACT || !isfinite (second.interval.low)
      || !isfinite (second.interval.high))
    return (TareSecondInterval){ .interval = { NAN, NAN, NAN } };
  return second;
}
