/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/explanation.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/join.h"
#include "base/terminal.h"
#include "model/unit.h"
#include "wording/functions.h"
#include "wording/numbers.h"
#include "wording/phrases.h"

#define NAME_WIDTH 100
#define MOST_LISTED 3
#define NOTEWORTHY_UNKNOWN_SHARE 0.1
#define FEW_SAMPLES 100

static const char *
phrase_name (TarePhrases *phrases, const TareFunction *function)
{
  return tare_phrases_keep (
      phrases,
      tare_terminal_shorten (tare_phrases_keep (phrases, tare_function_format_name (function)), NAME_WIDTH));
}

static gboolean
holds_most (const TareNeighbor *neighbor, const TareFunctionChange *change)
{
  return neighbor->function != NULL && neighbor->added >= fabs (change->added) / 2;
}

static char *
describe_leader (const TareExplanation *explanation, TarePhrases *phrases)
{
  const TareFunctionChange *leader = tare_explanation_get_change (explanation, 0);
  double fraction = tare_explanation_get_share (explanation, leader);
  const char *name = phrase_name (phrases, leader->function);
  const char *amount = tare_phrases_amount (phrases, explanation, leader->added);
  const char *share = tare_phrases_keep (phrases, tare_format_whole_share (fraction));
  const char *caller =
      holds_most (&leader->caller, leader) ? phrase_name (phrases, leader->caller.function) : NULL;
  const char *unit = explanation->profiles->unit;
  gboolean is_cost = !tare_unit_is_time (unit) && !g_str_equal (unit, TARE_UNIT_SAMPLES);

  if (isnan (fraction) && caller == NULL)
    /* Translators: "longer" follows an amount such as "12 ms", and "more" one such as "4,000 instructions".
     */
    return g_strdup_printf (is_cost ? _ ("%s cost %s more.") : _ ("%s took %s longer."), name, amount);
  if (isnan (fraction))
    return g_strdup_printf (is_cost ? _ ("%s cost %s more, called from %s.")
                                    : _ ("%s took %s longer, called from %s."),
                            name, amount, caller);
  if (caller == NULL)
    return g_strdup_printf (is_cost ? _ ("%s cost %s more, %s of the growth.")
                                    : _ ("%s took %s longer, %s of the growth."),
                            name, amount, share);
  return g_strdup_printf (is_cost ? _ ("%s cost %s more, %s of the growth, called from %s.")
                                  : _ ("%s took %s longer, %s of the growth, called from %s."),
                          name, amount, share, caller);
}

static char *
describe_cause (const TareExplanation *explanation, TarePhrases *phrases)
{
  const TareFunctionChange *leader =
      explanation->n_named > 0 ? tare_explanation_get_change (explanation, 0) : NULL;
  const char *growth = tare_phrases_amount (phrases, explanation, explanation->total.added);

  switch (explanation->cause)
    {
    case TARE_CAUSE_FUNCTION:
      return describe_leader (explanation, phrases);
    case TARE_CAUSE_SPREAD_OUT:
      return g_strdup_printf (
          _ ("The growth of %s is spread out: %s added the most, but only %s of it."), growth,
          phrase_name (phrases, tare_explanation_get_change (explanation, 0)->function),
          tare_phrases_keep (phrases,
                             tare_format_whole_share (tare_explanation_get_share (explanation, leader))));
    case TARE_CAUSE_NO_SYMBOLS:
      return leader != NULL
                 ? g_strdup_printf (_ ("Code without symbols added %s, so the function cannot be named."),
                                    tare_phrases_amount (phrases, explanation, leader->added))
                 : g_strdup (_ ("Most of the code has no symbols, so no function can be named."));
    case TARE_CAUSE_NO_SAMPLES:
      return g_strdup (_ ("The profiles hold no samples: the runs were too short, or did nothing but wait."));
    case TARE_CAUSE_WAITING:
      return g_strdup_printf (
          _ ("The growth is waiting: each run took %s longer without using the processor."),
          tare_phrases_value (phrases, explanation->waited, "ns"));
    case TARE_CAUSE_FIXED_TIME:
      return g_strdup (_ (
          "The benchmark got slower but its profiles did not grow, so it probably runs for a fixed time."));
    case TARE_CAUSE_UNCLEAR:
      return g_strdup_printf (_ ("The profiles grew by %s, but no function stands out from the noise."),
                              growth);
    case TARE_CAUSE_NONE:
    default:
      if (explanation->is_filtered)
        return g_strdup (explanation->changes->len > 0
                             ? _ ("No function that matches the filter took longer beyond noise.")
                             : _ ("No function matches the filter."));
      return g_strdup (explanation->test == TARE_PROFILE_TEST_NONE
                           ? _ ("No function ran notably more instructions.")
                           : _ ("No function took longer beyond noise."));
    }
}

char *
tare_explanation_describe_headline (const TareExplanation *explanation)
{
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();
  g_autofree char *sentence = describe_cause (explanation, phrases);

  if (explanation->is_provisional && explanation->n_named > 0)
    /* Translators: %s is a sentence. */
    return g_strdup_printf (_ ("Provisional: %s"), sentence);
  return g_steal_pointer (&sentence);
}

TareTone
tare_explanation_get_tone (const TareExplanation *explanation)
{
  if (explanation->n_named == 0)
    return TARE_TONE_PLAIN;
  return explanation->is_provisional ? TARE_TONE_AMBER : TARE_TONE_RED;
}

static char *
describe_runs (const TareExplanation *explanation)
{
  const guint *n = explanation->profiles->n_side_runs;

  if (n[0] != n[1])
    return g_strdup_printf (ngettext ("%'u run before, %'u after", "%'u runs before, %'u after", n[0]), n[0],
                            n[1]);
  if (explanation->order == TARE_PROFILES_INTERLEAVED && n[0] > 1)
    return g_strdup_printf (ngettext ("%'u pair", "%'u pairs", n[0]), n[0]);
  return g_strdup_printf (ngettext ("%'u run each", "%'u runs each", n[0]), n[0]);
}

char *
tare_explanation_describe_basis (const TareExplanation *explanation)
{
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();
  g_autofree char *runs = describe_runs (explanation);
  g_autofree char *totals = g_strdup_printf (
      _ ("%s → %s a run"), tare_phrases_amount (phrases, explanation, explanation->total.mean[0]),
      tare_phrases_amount (phrases, explanation, explanation->total.mean[1]));

  return tare_join (TARE_PART_SEPARATOR, runs, totals);
}

static void
note (GPtrArray *notes, const char *sentence)
{
  g_ptr_array_add (notes, g_strdup (sentence));
}

static const char *
phrase_list (TarePhrases *phrases, const GPtrArray *names)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < MIN (names->len, MOST_LISTED + 1); i++)
    {
      g_string_append (list, i > 0 ? ", " : "");
      tare_terminal_append_escaped (list, i < MOST_LISTED ? g_ptr_array_index (names, i) : "…", "");
    }
  return tare_phrases_keep (phrases, g_string_free (list, FALSE));
}

static void
note_charging (GPtrArray *notes, const TareExplanation *explanation, TarePhrases *phrases)
{
  if (explanation->is_own_unused)
    note (notes, explanation->test == TARE_PROFILE_TEST_NONE
                     ? _ ("--own has no effect, since callgrind records no whole stacks.")
                     : _ ("--own has no effect, since it matches all of the functions or none."));
  if (explanation->is_own == NULL)
    return;
  note (notes,
        _ ("Time in libraries and the runtime is charged to the project’s function that called them."));
  if (explanation->n_named == 0)
    return;

  const TareFunctionChange *leader = tare_explanation_get_change (explanation, 0);
  g_autoptr (GPtrArray) others = g_ptr_array_new ();

  if (holds_most (&leader->callee, leader))
    g_ptr_array_add (notes, g_strdup_printf (_ ("Most of what %s added is in its calls of %s."),
                                             phrase_name (phrases, leader->function),
                                             phrase_name (phrases, leader->callee.function)));
  for (guint i = 0; i < explanation->self_changes->len; i++)
    {
      const TareFunctionChange *change = &g_array_index (explanation->self_changes, TareFunctionChange, i);

      if (change->shift == TARE_FUNCTION_SLOWER && !explanation->is_own[change->index]
          && others->len < MOST_LISTED)
        g_ptr_array_add (others, (char *) phrase_name (phrases, change->function));
    }
  if (others->len > 0)
    g_ptr_array_add (notes, g_strdup_printf (_ ("Outside the project, these grew the most: %s."),
                                             phrase_list (phrases, others)));
}

static void
note_blind_spots (GPtrArray *notes, const TareExplanation *explanation, TarePhrases *phrases)
{
  const char *fixed_count =
      _ ("A harness that runs for a fixed time hides growth, since slower code just does fewer "
         "rounds. Give it a fixed count, such as Go’s “-benchtime 400x”.");

  if (explanation->unknown_share >= NOTEWORTHY_UNKNOWN_SHARE || explanation->cause == TARE_CAUSE_NO_SYMBOLS)
    g_ptr_array_add (
        notes,
        g_strdup_printf (_ ("%s of the profiles is in code without symbols. Build with -g and do not "
                            "strip, or install the debug symbols."),
                         tare_phrases_keep (phrases, tare_format_whole_share (explanation->unknown_share))));
  if (explanation->waited > 0 && explanation->cause != TARE_CAUSE_WAITING)
    g_ptr_array_add (notes, g_strdup_printf (_ ("Each run also took %s longer without using the processor."),
                                             tare_phrases_value (phrases, explanation->waited, "ns")));
  if (explanation->waited > 0)
    note (notes,
          _ ("A CPU profile does not see waiting for a disk, a network, a lock, a timer or a free processor. "
             "Trace the system calls, as with “strace -c -w”."));
  else if (explanation->may_be_timed)
    note (notes, fixed_count);
  else if (explanation->was_timed_slower)
    {
      if (explanation->cause == TARE_CAUSE_NONE && explanation->test != TARE_PROFILE_TEST_NONE)
        note (notes, _ ("The change is too small for these profiles to show. Record more pairs, or count "
                        "instructions with callgrind."));
    }
  else if (explanation->cause == TARE_CAUSE_NONE && explanation->n_faster == 0 && !explanation->is_filtered)
    {
      note (notes, fixed_count);
      note (notes,
            _ ("If only the wall time grew, the program may be waiting, which a CPU profile does not see."));
    }
  if (explanation->test == TARE_PROFILE_TEST_NONE)
    note (notes,
          _ ("Instructions are not time: a function that waits for memory takes long with few of them."));
}

static void
note_evidence (GPtrArray *notes, const TareExplanation *explanation)
{
  const TareMatchedProfiles *profiles = explanation->profiles;
  gboolean may_be_native = profiles->format == TARE_PROFILE_PERF || profiles->format == TARE_PROFILE_FOLDED;

  if (explanation->test == TARE_PROFILE_TEST_NONE)
    return;
  if (explanation->order == TARE_PROFILES_IN_BLOCKS)
    note (notes,
          _ ("One side was profiled after the other, so a change in the machine looks like one in the code. "
             "Profile them in turns."));
  else if (explanation->order == TARE_PROFILES_UNPAIRED)
    note (
        notes,
        _ ("The runs are not in pairs, so this is provisional. Profile the sides in turns, and give the two "
           "files of a pair the same name."));
  if (explanation->test == TARE_PROFILE_TEST_POOLED)
    note (notes, _ ("Under 5 pairs, noise between runs cannot be measured, so this is provisional. Profile 8 "
                    "pairs or more."));
  else if (explanation->cause == TARE_CAUSE_UNCLEAR)
    note (notes, _ ("More pairs would show smaller changes."));
  if (explanation->n_named == 0
      && fmax (explanation->total.mean[0], explanation->total.mean[1]) < FEW_SAMPLES * profiles->worth)
    note (notes, _ ("With under 100 samples a run, only a large change shows. Profile longer runs."));
  if (explanation->cause == TARE_CAUSE_FUNCTION && explanation->n_named > 1 && may_be_native)
    note (
        notes,
        _ ("Unchanged machine code can take longer when an edit moves it. To rule that out, build both sides "
           "with -falign-functions=64."));
}

static void
note_files (GPtrArray *notes, const TareExplanation *explanation, TarePhrases *phrases)
{
  guint n_cut = explanation->n_cut, n_unmatched = explanation->unmatched->len,
        n_skipped = explanation->skipped->len;

  if (n_cut > 0)
    g_ptr_array_add (
        notes,
        g_strdup_printf (ngettext ("%'u profile lacks its last line break, and may be cut short.",
                                   "%'u profiles lack their last line break, and may be cut short.", n_cut),
                         n_cut));
  if (n_unmatched > 0)
    g_ptr_array_add (
        notes,
        g_strdup_printf (ngettext ("%'u profile has no partner of the same name, and was left out (%s).",
                                   "%'u profiles have no partner of the same name, and were left out (%s).",
                                   n_unmatched),
                         n_unmatched, phrase_list (phrases, explanation->unmatched)));
  if (n_skipped > 0)
    g_ptr_array_add (
        notes,
        g_strdup_printf (ngettext ("%'u file is no profile of time, and was skipped (%s).",
                                   "%'u files are no profiles of time, and were skipped (%s).", n_skipped),
                         n_skipped, phrase_list (phrases, explanation->skipped)));
}

GPtrArray *
tare_explanation_list_notes (const TareExplanation *explanation)
{
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();
  GPtrArray *notes = g_ptr_array_new_with_free_func (g_free);

  note_charging (notes, explanation, phrases);
  note_evidence (notes, explanation);
  note_blind_spots (notes, explanation, phrases);
  note_files (notes, explanation, phrases);
  return notes;
}
