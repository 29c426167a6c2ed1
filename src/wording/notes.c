/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/notes.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/parameters.h"
#include "wording/baselines.h"
#include "wording/phrases.h"
#include "wording/row.h"
#include "wording/set.h"

static gboolean
is_on_baseline (const TareNote *note)
{
  return note->side == TARE_SIDE_BASELINE;
}

/* Says which side a sentence is about, where there are two. */
static char *
name_side (char *sentence, const TareNote *note, const TareComparison *comparison)
{
  if (comparison->sets[TARE_SIDE_BASELINE] == NULL)
    return sentence;

  g_autofree char *plain = sentence;

  /* Translators: %s is a whole sentence about that side. */
  return is_on_baseline (note) ? g_strdup_printf (_ ("Baseline: %s"), plain)
                               : g_strdup_printf (_ ("Candidate: %s"), plain);
}

static char *
describe_tail (const TareNote *note, const TareRow *row, TarePhrases *phrases)
{
  guint after = (guint) note->figures[1], before = (guint) note->figures[2];

  return g_strdup_printf (
      ngettext ("The tail got worse: %u sample of %zu lies beyond %s, against %u of %zu in the "
                "baseline. Trimming and the median hide this.",
                "The tail got worse: %u samples of %zu lie beyond %s, against %u of %zu in the "
                "baseline. Trimming and the median hide this.",
                after),
      after, row->summary[TARE_SIDE_CANDIDATE].n_samples,
      tare_phrases_value (phrases, note->figures[0], row->unit), before,
      row->summary[TARE_SIDE_BASELINE].n_samples);
}

static char *
describe_stray_cost (const TareNote *note, const TareRow *row, TarePhrases *phrases)
{
  const TareSideSummary *summary = &row->summary[note->side];
  guint n = (guint) note->figures[0];

  return g_strdup_printf (
      ngettext (
          "%u stray sample of the candidate’s %zu costs %s. It does not survive trimming, so it is no "
          "regression.",
          "%u stray samples of the candidate’s %zu cost up to %s. They do not survive trimming, so they "
          "are no regression.",
          n),
      n, summary->n_samples, tare_phrases_value (phrases, summary->max, row->unit));
}

static char *
describe_throughput (const TareRow *row, TarePhrases *phrases)
{
  const char *before = tare_phrases_keep (phrases, tare_row_format_work (row, TARE_SIDE_BASELINE));
  const char *after = tare_phrases_keep (phrases, tare_row_format_work (row, TARE_SIDE_CANDIDATE));

  return g_strdup_printf (
      _ ("The declared work went from %s to %s, so the throughput is judged, and its change "
         "is %s. The baseline’s figures are scaled to the candidate’s work."),
      before, after, tare_phrases_change (phrases, tare_share_of (1, 1 + row->shown.change) - 1));
}

static char *
describe_partial_skip (const TareNote *note, TarePhrases *phrases)
{
  const char *why = tare_phrases_message (phrases, note->words[0]);

  return *why != '\0' ? g_strdup_printf (_ ("Some runs were skipped with “%s”."), why)
                      : g_strdup (_ ("Some runs were skipped."));
}

static char *
describe_samples (const TareNote *note, const TareRow *row, TarePhrases *phrases)
{
  if (note->kind == TARE_NOTE_TWO_MODES)
    return g_strdup_printf (
        _ ("The samples have two modes, near %s and %s, so no single figure describes them."),
        tare_phrases_value (phrases, note->figures[0], row->unit),
        tare_phrases_value (phrases, note->figures[1], row->unit));
  if (note->kind == TARE_NOTE_DRIFT)
    return g_strdup_printf (
        _ ("The samples drift by %s from start to end. Look for warm-up, heat or growing state."),
        tare_phrases_change (phrases, note->figures[0]));

  guint count = (guint) note->figures[0];

  return g_strdup_printf (ngettext ("%u sample was dropped, being absent or not a finite number.",
                                    "%u samples were dropped, being absent or not finite numbers.", count),
                          count);
}

static char *
describe_left_out (const TareRow *row)
{
  guint counts[TARE_SLOT_NO_RATIO + 1] = { 0 };
  g_autoptr (GPtrArray) sentences = g_ptr_array_new_null_terminated (3, g_free, TRUE);

  for (guint i = 0; i < row->bootstrap.slots->len; i++)
    counts[g_array_index (row->bootstrap.slots, TareSlot, i).status]++;

  guint incomplete = counts[TARE_SLOT_NO_BASELINE] + counts[TARE_SLOT_NO_CANDIDATE];
  guint duplicate = counts[TARE_SLOT_DUPLICATE], undefined = counts[TARE_SLOT_NO_RATIO];

  if (incomplete > 0)
    g_ptr_array_add (
        sentences,
        g_strdup_printf (ngettext ("%u incomplete pair, with a run of only one side, was left out.",
                                   "%u incomplete pairs, with a run of only one side, were left out.",
                                   incomplete),
                         incomplete));
  if (duplicate > 0)
    g_ptr_array_add (
        sentences,
        g_strdup_printf (ngettext ("%u pair with duplicate runs of one side was left out.",
                                   "%u pairs with duplicate runs of one side were left out.", duplicate),
                         duplicate));
  if (undefined > 0)
    g_ptr_array_add (
        sentences,
        g_strdup_printf (ngettext ("%u pair whose baseline is not positive was left out.",
                                   "%u pairs whose baseline is not positive were left out.", undefined),
                         undefined));
  return g_strjoinv (" ", (char **) sentences->pdata);
}

static char *
describe_rename (const TareNote *note, const TareRow *row)
{
  if (row->verdict == TARE_VERDICT_ADDED)
    return g_strdup_printf (
        _ ("This may be “%s” renamed. If so, give it a rule in tare.ini with “was = %s”."), note->words[0],
        note->words[0]);
  return g_strdup_printf (
      _ ("This may have been renamed. If so, add a rule to tare.ini with “match = %s” and “was = %s”."),
      note->words[1], note->words[0]);
}

static char *
describe_suite_shift (const TareNote *note, TarePhrases *phrases)
{
  guint n_moved = (guint) note->figures[1], n_rows = (guint) note->figures[2];
  const char *size = tare_phrases_share (phrases, fabs (note->figures[0]));

  return g_strdup_printf (
      note->figures[0] > 0
          ? ngettext (
              "Most of the suite moved together: %u of %u result got worse by about %s. Unless they share "
              "the changed code, suspect the machine.",
              "Most of the suite moved together: %u of %u results got worse by about %s. Unless they share "
              "the changed code, suspect the machine.",
              n_rows)
          : ngettext (
              "Most of the suite moved together: %u of %u result got better by about %s. Unless they share "
              "the changed code, suspect the machine.",
              "Most of the suite moved together: %u of %u results got better by about %s. Unless they share "
              "the changed code, suspect the machine.",
              n_rows),
      n_moved, n_rows, size);
}

static char *
describe_creeps (const TareNote *note, TarePhrases *phrases)
{
  const char *change = tare_phrases_change (phrases, note->figures[0]);
  guint n_runs = (guint) note->figures[1], n_rows = (guint) note->figures[2];

  if (n_rows == 1)
    return g_strdup_printf (ngettext ("“%s” has crept by %s over its last %u run, which no single comparison "
                                      "shows. “tare trend” tells since when.",
                                      "“%s” has crept by %s over its last %u runs, which no single "
                                      "comparison shows. “tare trend” tells since when.",
                                      n_runs),
                            note->words[0], change, n_runs);
  return g_strdup_printf (ngettext ("%u result has crept over its last runs, “%s” by %s, which no single "
                                    "comparison shows. “tare trend” tells since when.",
                                    "%u results have crept over their last runs, “%s” by %s, which no single "
                                    "comparison shows. “tare trend” tells since when.",
                                    n_rows),
                          n_rows, note->words[0], change);
}

static char *
describe_moved_control (const TareNote *note, TarePhrases *phrases)
{
  if (isnan (note->figures[0]))
    return g_strdup_printf (_ ("The control “%s” moved, although no change should touch it."),
                            note->words[0]);
  return g_strdup_printf (
      _ ("The control “%s” moved by %s, so unconfirmed changes up to that size are only possible."),
      note->words[0], tare_phrases_change (phrases, note->figures[0]));
}

static char *
describe_summary_only (const TareNote *note)
{
  if (note->words[0] == NULL)
    return g_strdup (_ ("Only a summary was recorded, with no samples to trim, resample or plot."));
  return g_strdup_printf (
      _ ("Only a summary was recorded, with no samples to trim, resample or plot. Get them with “%s”."),
      note->words[0]);
}

static char *
describe_caveat (const TareNote *note, const TareComparison *comparison)
{
  const TareCaveat caveat = { (char *) note->words[0], (char *) note->words[1] };
  gboolean is_shared = note->figures[0] > 0;

  return is_shared ? tare_caveat_to_text (&caveat)
                   : name_side (tare_caveat_to_text (&caveat), note, comparison);
}

/* Returns NULL for the kinds that are not about one row. */
static char *
describe_row_note (const TareNote *note, const TareComparison *comparison, const TareRow *row,
                   TarePhrases *phrases)
{
  switch (note->kind)
    {
    case TARE_NOTE_TAIL:
      return describe_tail (note, row, phrases);
    case TARE_NOTE_SLOW_FRAMES:
      return tare_row_describe_frames (row);
    case TARE_NOTE_STRAY_COST:
      return describe_stray_cost (note, row, phrases);
    case TARE_NOTE_CANNOT_TELL:
      return g_strdup_printf (_ ("The median moved by %s, but a single run cannot tell that from luck here, "
                                 "short of %s. “tare measure” can."),
                              tare_phrases_change (phrases, note->figures[0]),
                              tare_phrases_change (phrases, note->figures[1]));
    case TARE_NOTE_LOGARITHMS:
      return g_strdup (
          _ ("The test is on the logarithms, and compares geometric means, as the plain interval "
             "is too wide for values that are all positive."));
    case TARE_NOTE_THROUGHPUT:
      return describe_throughput (row, phrases);
    case TARE_NOTE_EXIT_STATUS:
      return g_strdup_printf (
          _ ("Both sides end with exit status %.0f, which the harness tolerated. Check that "
             "this is meant."),
          note->figures[0]);
    case TARE_NOTE_PARTLY_SKIPPED:
      return name_side (describe_partial_skip (note, phrases), note, comparison);
    case TARE_NOTE_TWO_MODES:
    case TARE_NOTE_DRIFT:
    case TARE_NOTE_DROPPED:
      return name_side (describe_samples (note, row, phrases), note, comparison);
    case TARE_NOTE_GROWS:
      /* Translators: a parameter such as "size", then twice a change and the parameter's value. */
      return g_strdup_printf (_ ("The change grows with %s: from %s at %s to %s at %s."),
                              tare_parameter_is_unnamed (note->words[0]) ? _ ("the argument")
                                                                         : note->words[0],
                              tare_phrases_change (phrases, note->figures[0]), note->words[1],
                              tare_phrases_change (phrases, row->shown.change), note->words[2]);
    case TARE_NOTE_LEFT_OUT:
      return describe_left_out (row);
    case TARE_NOTE_LOGGED_MISMATCH:
      return g_strdup_printf (
          _ ("The logged %s of %.7g disagrees with the raw slots, which give %.7g and are used instead."),
          note->words[0], note->figures[0], note->figures[1]);
    case TARE_NOTE_BUDGET_UNIT:
      return g_strdup_printf (
          _ ("The budget of tare.ini was not applied, as its unit “%s” does not fit these values."),
          note->words[0]);
    case TARE_NOTE_CREEP:
      return g_strdup_printf (ngettext ("It has crept by %s over its last %u run.",
                                        "It has crept by %s over its last %u runs.",
                                        (guint) note->figures[1]),
                              tare_phrases_change (phrases, note->figures[0]), (guint) note->figures[1]);
    case TARE_NOTE_LIKELY_RENAME:
      return describe_rename (note, row);
    default:
      return NULL;
    }
}

char *
tare_note_describe (const TareNote *note, const TareComparison *comparison, const TareRow *row)
{
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();
  char *sentence = note->origin != NULL ? tare_note_describe_origin (note)
                                        : describe_row_note (note, comparison, row, phrases);

  if (sentence != NULL)
    return sentence;
  switch (note->kind)
    {
    case TARE_NOTE_ASSUMED_DIRECTION:
      return g_strdup (_ ("Lower is assumed to be better, as the source does not say. If higher is, give "
                          "“--direction higher”, or set “better = higher” in tare.ini."));
    case TARE_NOTE_IDENTICAL:
      return g_strdup (_ ("Both sides hold identical samples. Check that the benchmarks ran again."));
    case TARE_NOTE_SYNTHETIC:
      return g_strdup (_ ("This data is synthetic: it was generated, not measured."));
    case TARE_NOTE_SUMMARY_ONLY:
      return describe_summary_only (note);
    case TARE_NOTE_ALWAYS_FIRST:
      return g_strdup (is_on_baseline (note) ? _ ("The baseline always ran first, so warm-up or heat could "
                                                  "pass for a change. Alternate the order.")
                                             : _ ("The candidate always ran first, so warm-up or heat could "
                                                  "pass for a change. Alternate the order."));
    case TARE_NOTE_OUTLIERS_REMOVED:
      return g_strdup (
          _ ("The harness has already removed outliers, so the tail is hidden and trimming cuts it again."));
    case TARE_NOTE_CONTROL_MOVED:
      return describe_moved_control (note, phrases);
    case TARE_NOTE_SUITE_SHIFT:
      return describe_suite_shift (note, phrases);
    case TARE_NOTE_CREEPS:
      return describe_creeps (note, phrases);
    case TARE_NOTE_ENVIRONMENT:
      return g_strdup_printf (
          _ ("The environments differ (%s): “%s” in the baseline, “%s” in the candidate."),
          tare_fact_get_title (note->words[0]), note->words[1], note->words[2]);
    case TARE_NOTE_CIRCUMSTANCE:
      return g_strdup_printf (
          ngettext (
              "%u result is compared although its “%s” differs: “%s” in the baseline, “%s” in the candidate.",
              "%u results are compared although their “%s” differs, such as “%s” in the baseline and “%s” in "
              "the candidate.",
              (guint) note->figures[0]),
          (guint) note->figures[0], note->words[0], note->words[1], note->words[2]);
    case TARE_NOTE_BUILDS:
      return g_strdup_printf (
          _ ("One source holds both sides: “%s” is taken as the baseline and “%s” as the candidate."),
          note->words[0], note->words[1]);
    default:
      return describe_caveat (note, comparison);
    }
}
