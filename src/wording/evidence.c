/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/evidence.h"

#include <glib/gi18n.h>
#include <math.h>

#include "wording/numbers.h"

const char *
tare_evidence_get_title (TareEvidence evidence)
{
  switch (evidence)
    {
    case TARE_EVIDENCE_SINGLE_RUN:
      return C_ ("evidence", "provisional");
    case TARE_EVIDENCE_REPEATED:
      return C_ ("evidence", "repeated");
    case TARE_EVIDENCE_PAIRED:
      return C_ ("evidence", "paired");
    case TARE_EVIDENCE_EXACT:
      return C_ ("evidence", "exact");
    default:
      return NULL;
    }
}

const char *
tare_evidence_get_explanation (TareEvidence evidence)
{
  switch (evidence)
    {
    case TARE_EVIDENCE_SINGLE_RUN:
      return _ ("Provisional: with so few runs, one run’s luck can look like a change. Collect three or more "
                "runs of each side.");
    case TARE_EVIDENCE_REPEATED:
      return _ ("Repeated runs, not known to be interleaved: a machine that drifts can look like a change. "
                "Confirm with “tare measure”.");
    case TARE_EVIDENCE_PAIRED:
      return _ ("Paired runs: the machine’s drift cancels out, so their verdicts are confirmed.");
    case TARE_EVIDENCE_EXACT:
      return _ ("Exact values: they do not vary from run to run, so their verdicts are confirmed.");
    default:
      return NULL;
    }
}

static char *
describe_pairs (const TareRow *row)
{
  const TareBootstrapResult *bootstrap = &row->bootstrap;
  guint n = row->decided_by == TARE_METHOD_SEQUENTIAL ? row->sequential.n_pairs : bootstrap->n_pairs;

  if (isnan (bootstrap->coverage))
    return g_strdup_printf (ngettext ("%u pair", "%u pairs", n), n);

  g_autofree char *coverage = tare_format_share (MIN (bootstrap->coverage, 1));

  return g_strdup_printf (ngettext ("%u pair, %s coverage", "%u pairs, %s coverage", n), n, coverage);
}

char *
tare_row_describe_evidence (const TareRow *row)
{
  guint before = row->summary[TARE_SIDE_BASELINE].n_runs, after = row->summary[TARE_SIDE_CANDIDATE].n_runs;
  guint most = MAX (before, after);

  if (row->is_over_pairs)
    return describe_pairs (row);
  if (before == 0 || after == 0)
    return tare_format_runs (most);
  if (before == after)
    return g_strdup_printf (ngettext ("%u run each", "%u runs each", most), most);
  /* Translators: the runs of the baseline and of the candidate. The plural follows the first number. */
  return g_strdup_printf (ngettext ("%u run against %u", "%u runs against %u", before), before, after);
}
