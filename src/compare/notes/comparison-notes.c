/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/notes/comparison-notes.h"

#include <math.h>
#include <string.h>

#include "compare/notes/origins.h"
#include "stats/order.h"

/* The triggers are stated in docs/methods.md. */
#define SHIFT_LEAST_ROWS 5
#define SHIFT_LEAST_SHARE 0.8
#define SHIFT_LEAST_MEDIAN 0.05
#define SHIFT_TOGETHER 2.5

#define MAX_CIRCUMSTANCES 8

/* Whether @row could not have a note of @kind, so that its lack says nothing. */
static gboolean
is_exempt (const TareRow *row, TareNoteKind kind)
{
  if (kind == TARE_NOTE_ALWAYS_FIRST)
    return !row->bootstrap.is_paired;
  if (kind == TARE_NOTE_ASSUMED_DIRECTION)
    return tare_row_is_failed (row) || tare_row_is_skipped (row);
  return tare_row_is_failed (row) || tare_row_is_skipped (row) || row->nature == TARE_NATURE_EXACT;
}

/* Moves a note that all rows with values carry up to the comparison, where it is said once. */
static gboolean
hoist_shared_note (TareComparison *comparison, TareNoteKind kind)
{
  const TareNote *shared = NULL;

  for (const TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    {
      const TareNote *note = tare_notes_find (row->notes, kind);

      if (note == NULL ? !is_exempt (row, kind) : shared != NULL && note->side != shared->side)
        return FALSE;
      shared = note != NULL ? note : shared;
    }
  if (shared == NULL)
    return FALSE;

  tare_notes_add (&comparison->notes, *shared);
  /* A lone row keeps its note too, for whoever reads only the row. */
  for (TareRow *row = comparison->rows; comparison->n_rows > 1 && row < comparison->rows + comparison->n_rows;
       row++)
    tare_notes_remove (&row->notes, kind);
  return TRUE;
}

static gboolean
has_flag_in_any_row (const TareComparison *comparison, TareSeriesFlags flag)
{
  for (guint i = 0; i < comparison->n_rows; i++)
    if (tare_row_has_flag (&comparison->rows[i], flag))
      return TRUE;
  return FALSE;
}

static gboolean
is_identical (const TareRow *row)
{
  /* The summaries spare most rows a look at their samples. */
  return row->evidence != TARE_EVIDENCE_NONE
         && !islessgreater (row->summary[TARE_SIDE_BASELINE].max, row->summary[TARE_SIDE_CANDIDATE].max)
         && tare_series_has_same_values (row->series[TARE_SIDE_BASELINE], row->series[TARE_SIDE_CANDIDATE]);
}

/* Counts repeat exactly by nature. Timings that vary do not, so those were most likely not measured again. */
static void
note_identical (TareComparison *comparison)
{
  gboolean all = TRUE, any = FALSE;

  for (guint i = 0; i < comparison->n_rows; i++)
    if (comparison->rows[i].evidence != TARE_EVIDENCE_NONE)
      {
        all = all && is_identical (&comparison->rows[i]);
        any |= comparison->rows[i].evidence != TARE_EVIDENCE_EXACT;
      }
  if (all && any)
    {
      tare_notes_add (&comparison->notes, (TareNote){ TARE_NOTE_IDENTICAL });
      return;
    }

  for (TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    if (tare_unit_is_time (row->unit) && row->summary[TARE_SIDE_BASELINE].deviation > 0 && is_identical (row))
      tare_notes_add (&row->notes, (TareNote){ TARE_NOTE_IDENTICAL });
}

/* A slower machine changes times and rates, and interleaving cancels it. */
static gboolean
depends_on_machine (const TareRow *row)
{
  return (row->evidence == TARE_EVIDENCE_SINGLE_RUN || row->evidence == TARE_EVIDENCE_REPEATED)
         && !row->is_extra && row->better != TARE_BETTER_UNKNOWN && !isnan (row->shown.change)
         && !tare_unit_is_size (row->unit) && row->nature != TARE_NATURE_EXACT
         && row->reason != TARE_REASON_BELOW_RESOLUTION;
}

/* The change in the median, which a few spikes cannot move, where the row has one. */
static double
get_typical_change (const TareRow *row)
{
  return tare_row_orient (row, isnan (row->bootstrap.relative.change) ? row->shown : row->bootstrap.relative)
      .change;
}

static void
note_suite_shift (TareComparison *comparison)
{
  g_autofree double *changes = g_new (double, comparison->n_rows);
  guint n = 0, n_moved = 0;

  for (const TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    if (depends_on_machine (row))
      changes[n++] = get_typical_change (row);
  if (n < SHIFT_LEAST_ROWS)
    return;

  double median = tare_select_quantile (changes, n, 0.5);

  if (fabs (median) < SHIFT_LEAST_MEDIAN)
    return;
  for (guint i = 0; i < n; i++)
    n_moved += changes[i] / median >= 1 / SHIFT_TOGETHER && changes[i] / median <= SHIFT_TOGETHER;
  if (n_moved >= SHIFT_LEAST_ROWS && n_moved >= SHIFT_LEAST_SHARE * n)
    tare_notes_add (&comparison->notes,
                    (TareNote){ TARE_NOTE_SUITE_SHIFT, .figures = { median, n_moved, n } });
}

static void
note_environment (TareComparison *comparison, const TareEnvironment *baseline,
                  const TareEnvironment *candidate)
{
  for (guint i = 0; i < baseline->facts->len; i++)
    {
      const TareFact *fact = &g_array_index (baseline->facts, TareFact, i);
      const char *other = tare_environment_get (candidate, fact->key);

      if (tare_fact_affects_results (fact->key) && other != NULL && !g_str_equal (fact->value, other)
          && !g_str_equal (fact->value, TARE_RUNTIME_AS_NAMED) && !g_str_equal (other, TARE_RUNTIME_AS_NAMED))
        tare_notes_add (&comparison->notes,
                        (TareNote){ TARE_NOTE_ENVIRONMENT, .words = { fact->key, fact->value, other } });
    }
}

/* Whether @fact is @value, or sets it as "GOMAXPROCS=8" does. */
static gboolean
states_value (const char *fact, const char *value)
{
  const char *sign = strchr (fact, '=');

  return g_str_equal (fact, value) || (sign != NULL && g_str_equal (sign + 1, value));
}

static gboolean
repeats_environment (const GArray *notes, const TareNote *circumstance)
{
  for (guint i = 0; notes != NULL && i < notes->len; i++)
    {
      const TareNote *note = &g_array_index (notes, TareNote, i);

      if (note->kind == TARE_NOTE_ENVIRONMENT && states_value (note->words[1], circumstance->words[1])
          && states_value (note->words[2], circumstance->words[2]))
        return TRUE;
    }
  return FALSE;
}

/* Returns, as a note, the first parameter that both sides of @row state differently and no note has yet. */
static gboolean
find_circumstance (const TareComparison *comparison, const TareRow *row, TareNote *note)
{
  const TareSeries *baseline = row->series[TARE_SIDE_BASELINE], *candidate = row->series[TARE_SIDE_CANDIDATE];

  if (baseline == NULL || candidate == NULL || baseline->identity == NULL || candidate->identity == NULL
      || !g_str_equal (baseline->identity->plain_name, candidate->identity->plain_name))
    return FALSE;
  for (guint i = 0; i < baseline->identity->parameters->len; i++)
    {
      const TareParameter *parameter = &g_array_index (baseline->identity->parameters, TareParameter, i);
      const char *other = tare_identity_get (candidate->identity, parameter->key);

      *note = (TareNote){ TARE_NOTE_CIRCUMSTANCE, .words = { parameter->key, parameter->value, other } };
      if (other != NULL && !g_str_equal (other, parameter->value)
          && !repeats_environment (comparison->notes, note))
        return TRUE;
    }
  return FALSE;
}

static void
note_circumstances (TareComparison *comparison)
{
  TareNote notes[MAX_CIRCUMSTANCES + 1];
  guint n = 0;

  for (const TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    if (find_circumstance (comparison, row, &notes[n]))
      {
        TareNote *same = notes;

        while (!g_str_equal (same->words[0], notes[n].words[0]))
          same++;
        same->figures[0]++;
        n += same == &notes[n] && n < MAX_CIRCUMSTANCES;
      }
  for (guint i = 0; i < n; i++)
    tare_notes_add (&comparison->notes, notes[i]);
}

/* At an address, both builds are always the user's own choice. */
static void
note_builds (TareComparison *comparison, const TareResultSet *baseline, const TareResultSet *candidate)
{
  if (baseline->build == NULL || candidate->build == NULL || g_str_equal (baseline->build, candidate->build)
      || baseline->origin == NULL || g_strcmp0 (baseline->origin, candidate->origin) != 0
      || strstr (baseline->origin, "://") != NULL)
    return;
  tare_notes_add (&comparison->notes,
                  (TareNote){ TARE_NOTE_BUILDS, .words = { baseline->build, candidate->build } });
}

static gboolean
has_caveat (const TareResultSet *set, const TareCaveat *caveat)
{
  return set != NULL && tare_result_set_has_caveat (set, caveat->sentence, caveat->detail);
}

static void
note_caveats (TareComparison *comparison, TareSide side)
{
  const TareResultSet *set = comparison->sets[side];

  for (guint i = 0; set != NULL && i < set->caveats->len; i++)
    {
      const TareCaveat *caveat = g_ptr_array_index (set->caveats, i);
      gboolean is_shared = has_caveat (comparison->sets[!side], caveat);

      if (!is_shared || side == TARE_SIDE_CANDIDATE)
        tare_notes_add (&comparison->notes, (TareNote){ TARE_NOTE_CAVEAT, side, .figures = { is_shared },
                                                        .words = { caveat->sentence, caveat->detail } });
    }
}

void
tare_comparison_notes_add (TareComparison *comparison)
{
  const TareResultSet *baseline = comparison->sets[TARE_SIDE_BASELINE];
  const TareResultSet *candidate = comparison->sets[TARE_SIDE_CANDIDATE];

  if (!hoist_shared_note (comparison, TARE_NOTE_SYNTHETIC)
      && has_flag_in_any_row (comparison, TARE_SERIES_SYNTHETIC))
    tare_notes_add (&comparison->notes, (TareNote){ TARE_NOTE_SYNTHETIC });
  if (baseline != NULL)
    {
      tare_comparison_note_origins (comparison);
      note_identical (comparison);
      note_suite_shift (comparison);
      note_environment (comparison, baseline->environment, candidate->environment);
      note_circumstances (comparison);
      note_builds (comparison, baseline, candidate);
    }
  hoist_shared_note (comparison, TARE_NOTE_ASSUMED_DIRECTION);
  hoist_shared_note (comparison, TARE_NOTE_ALWAYS_FIRST);
  hoist_shared_note (comparison, TARE_NOTE_SUMMARY_ONLY);
  if (has_flag_in_any_row (comparison, TARE_SERIES_OUTLIERS_REMOVED))
    tare_notes_add (&comparison->notes, (TareNote){ TARE_NOTE_OUTLIERS_REMOVED });
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    note_caveats (comparison, side);
}
