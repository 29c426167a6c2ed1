/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/side-text.h"

#include <glib/gi18n.h>

#include "gui/widgets/joiner.h"
#include "wording/provenance.h"

#define SHORT_COMMIT_LENGTH 7

static char *
describe_runs (guint n_runs)
{
  return g_strdup_printf (ngettext ("%u run", "%u runs", n_runs), n_runs);
}

static char *
describe_time (gint64 seconds)
{
  g_autoptr (GDateTime) time = seconds != 0 ? g_date_time_new_from_unix_local (seconds) : NULL;

  /* Translators: a date and a time, as g_date_time_format() writes them. */
  return time != NULL ? g_date_time_format (time, _ ("%-d %b %Y, %H:%M")) : NULL;
}

static char *
describe_checkout (const char *branch, const char *commit)
{
  TareJoiner phrases = { " " };

  tare_joiner_add (&phrases, branch);
  if (commit != NULL)
    tare_joiner_take (&phrases,
                      g_utf8_substring (commit, 0, MIN (g_utf8_strlen (commit, -1), SHORT_COMMIT_LENGTH)));
  return tare_joiner_finish (&phrases);
}

static gint64
find_date (const TareOutcome *outcome, TareSide side)
{
  gint64 id = outcome->stored_ids[side];

  if (outcome->sets[side]->date != 0)
    return outcome->sets[side]->date;
  if (id == 0 && tare_request_get_origin (outcome->request, side) == TARE_SIDE_CANDIDATE)
    id = outcome->remembered_id;

  for (guint i = 0; i < outcome->entries->len; i++)
    {
      const TareEntry *entry = outcome->entries->pdata[i];

      if (entry->id == id)
        return entry->stored_at;
    }
  return 0;
}

char *
tare_side_text_title (const TareOutcome *outcome, TareSide side)
{
  TareJoiner phrases = { " · " };

  tare_joiner_add (&phrases, tare_side_get_title (side));
  if (outcome->sets[side] != NULL)
    tare_joiner_add (&phrases, outcome->sets[side]->label);
  else
    tare_joiner_add (&phrases, side == TARE_SIDE_BASELINE ? _ ("None yet") : _ ("Waiting for new results"));
  return g_strdelimit (tare_joiner_finish (&phrases), "\n\r\t", ' ');
}

static char *
describe_empty_side (const TareOutcome *outcome, TareSide side)
{
  if (side == TARE_SIDE_BASELINE)
    return g_strdup (_ ("Store these results, or choose others"));
  if (tare_request_get_path (outcome->request, side) != NULL)
    return g_strdup (_ ("Run the benchmarks again"));
  return g_strdup (_ ("Open results to compare with the baseline"));
}

char *
tare_side_text_details (const TareOutcome *outcome, TareSide side)
{
  const TareResultSet *set = outcome->sets[side];
  TareJoiner phrases = { " · " };

  if (set == NULL)
    return describe_empty_side (outcome, side);

  if (tare_result_set_is_synthetic (set))
    tare_joiner_add (&phrases, _ ("Synthetic data"));
  tare_joiner_take (&phrases, describe_runs (tare_result_set_count_runs (set)));
  tare_joiner_take (&phrases, describe_checkout (tare_environment_get (set->environment, TARE_FACT_BRANCH),
                                                 tare_environment_get (set->environment, TARE_FACT_COMMIT)));
  tare_joiner_take (&phrases, describe_time (find_date (outcome, side)));
  tare_joiner_take (&phrases, tare_result_set_describe_environment (set));
  return g_strdelimit (tare_joiner_finish (&phrases), "\n\r\t", ' ');
}

char *
tare_side_text_entry_details (const TareEntry *entry)
{
  TareJoiner phrases = { " · " };

  tare_joiner_take (&phrases, describe_time (entry->stored_at));
  tare_joiner_take (&phrases,
                    g_strdup_printf (ngettext ("%u result", "%u results", entry->n_series), entry->n_series));
  tare_joiner_take (&phrases, describe_runs (entry->n_runs));
  tare_joiner_take (&phrases, describe_checkout (entry->branch, entry->commit));
  return tare_joiner_finish (&phrases);
}

char *
tare_side_text_watching (const TareOutcome *outcome)
{
  const char *path = tare_request_get_path (outcome->request, TARE_SIDE_CANDIDATE);
  g_autofree char *name = NULL;

  if (path == NULL)
    return NULL;
  if (outcome->request->workspace->is_demo)
    return g_strdup (_ ("Nothing here touches your own results"));
  name = g_filename_display_basename (path);
  if (outcome->request->collects_runs)
    return g_strdup_printf (_ ("Collecting runs from %s"), name);
  return g_strdup_printf (_ ("Watching %s"), name);
}
