/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/agenda.h"

/* Where starting the harness takes most of an execution, going first only adds executions. So it ends if
 * even the quickest of a few partial pairs took more than this share of a whole one. */
#define COSTLY_SHARE (2.0 / 3)
#define PAIRS_TO_TELL 2

struct TareAgenda
{
  GPtrArray *series;
  GHashTable *names;      /* of those series, which outlive their standing */
  gboolean filter_misses; /* one of them was not run, so the filter is no use */
  guint n_pairs;          /* at the last revision */
  guint n_partial_pairs;
  double whole_duration;   /* of the candidate in the last pair that left nothing out */
  double partial_duration; /* and in the quickest that did */
};

TareAgenda *
tare_agenda_new (void)
{
  TareAgenda *agenda = g_new0 (TareAgenda, 1);

  agenda->series = g_ptr_array_new ();
  agenda->names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  agenda->whole_duration = agenda->partial_duration = INFINITY;
  return agenda;
}

void
tare_agenda_free (TareAgenda *agenda)
{
  g_ptr_array_unref (agenda->series);
  g_hash_table_unref (agenda->names);
  g_free (agenda);
}

static gboolean
needs_pairs (const TareRow *row)
{
  return tare_row_is_open (row) && row->sequential.n_pairs < row->settings->max_pairs;
}

/* Returns NULL unless @series ran in pair number @pair, the latest. */
static const TareRun *
find_run (const TareSeries *series, guint pair)
{
  const TareRun *last = tare_series_get_run (series, series->runs->len - 1);

  return last->order > (gint64) TARE_N_SIDES * (pair - 1) ? last : NULL;
}

/* Learns from the last pair what became of the last choice. */
static void
look_back (TareAgenda *agenda, const TareComparison *standing, guint n_pairs)
{
  gboolean was_partial = FALSE;
  double duration = INFINITY;

  for (const TareRow *row = standing->rows; row < standing->rows + standing->n_rows; row++)
    for (TareSide side = 0; side < TARE_N_SIDES && row->series[side] != NULL; side++)
      {
        const TareRun *run = find_run (row->series[side], n_pairs);

        if (run != NULL && side == TARE_SIDE_CANDIDATE)
          duration = run->duration;
        if (run != NULL || !needs_pairs (row))
          continue;
        if (g_hash_table_contains (agenda->names, row->series[side]->name))
          agenda->filter_misses = TRUE;
        else
          was_partial = TRUE;
      }

  /* The pairs of an experiment that is continued are none of this agenda's making. */
  if (was_partial && agenda->n_pairs > 0 && !agenda->filter_misses)
    {
      agenda->n_partial_pairs += n_pairs - agenda->n_pairs;
      agenda->partial_duration = MIN (agenda->partial_duration, duration);
    }
  else if (!was_partial)
    agenda->whole_duration = duration;
  agenda->n_pairs = n_pairs;
}

static gboolean
lets_suspects_go_first (const TareAgenda *agenda, const TareComparison *standing)
{
  guint n_waiting = 0, n_suspects = 0;

  if (agenda->n_partial_pairs >= PAIRS_TO_TELL
      && agenda->partial_duration > COSTLY_SHARE * agenda->whole_duration)
    return FALSE;
  for (const TareRow *row = standing->rows; row < standing->rows + standing->n_rows; row++)
    if (needs_pairs (row))
      {
        n_suspects += row->sequential.looks_worse;
        n_waiting += !row->sequential.looks_worse;
      }

  /* Where most look worse, the machine was slow for one side. */
  return n_suspects > 0 && n_suspects <= n_waiting;
}

gboolean
tare_agenda_revise (TareAgenda *agenda, const TareComparison *standing, guint n_pairs)
{
  look_back (agenda, standing, n_pairs);

  gboolean is_partial = lets_suspects_go_first (agenda, standing);

  g_ptr_array_set_size (agenda->series, 0);
  g_hash_table_remove_all (agenda->names);
  for (const TareRow *row = standing->rows; row < standing->rows + standing->n_rows; row++)
    if (needs_pairs (row) && (!is_partial || row->sequential.looks_worse))
      for (TareSide side = 0; side < TARE_N_SIDES; side++)
        {
          g_ptr_array_add (agenda->series, (gpointer) row->series[side]);
          g_hash_table_add (agenda->names, g_strdup (row->series[side]->name));
        }
  return agenda->series->len > 0;
}

const GPtrArray *
tare_agenda_get_series (const TareAgenda *agenda)
{
  return agenda->filter_misses ? NULL : agenda->series;
}

guint
tare_agenda_count_partial_pairs (const TareAgenda *agenda)
{
  return agenda->n_partial_pairs;
}
