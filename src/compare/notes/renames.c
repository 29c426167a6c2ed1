/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/notes/renames.h"

#include <math.h>
#include <string.h>

/* Every added name is held against every removed one, so a wholesale change of names is left alone. */
#define MOST_NAMES 200

#define SIMILAR_NAME 0.6
#define SIMILAR_LEVEL 2.0
#define NEARLY_SAME_NAME 0.85

/* The letter pairs that occur in a name, ignoring case and punctuation, hashed into a set of bits. */
typedef struct
{
  guint64 bits[16];
} LetterPairs;

static LetterPairs
collect_letter_pairs (const char *text, gsize n_ignored_at_end)
{
  LetterPairs pairs = { 0 };
  guint previous = 0;

  for (const char *end = text + strlen (text) - n_ignored_at_end; text < end; text++)
    {
      guint letter = (guchar) g_ascii_tolower (*text);
      guint bit = (previous * 37 + letter) % (64 * G_N_ELEMENTS (pairs.bits));

      if (g_ascii_ispunct (*text) || g_ascii_isspace (*text))
        continue;
      pairs.bits[bit / 64] |= G_GUINT64_CONSTANT (1) << (bit % 64);
      previous = letter;
    }
  return pairs;
}

/* The names of one suite share a namespace, a harness's prefix and parameters, which say nothing about a
 * rename. */
static gsize
measure_shared_start (const char *a, const char *b)
{
  static const char *const prefixes[] = { "Benchmark", "BM_", "bench_", "test_" };
  gsize length = 0;

  for (gsize i = 0; a[i] != '\0' && a[i] == b[i]; i++)
    if (strchr ("./:", a[i]) != NULL)
      length = i + 1;
  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (a + length, prefixes[i]) && g_str_has_prefix (b + length, prefixes[i]))
      return length + strlen (prefixes[i]);
  return length;
}

static gsize
measure_shared_parameters (const char *a, const char *b)
{
  const char *first = a + strcspn (a, "/[("), *second = b + strcspn (b, "/[(");

  return g_str_equal (first, second) ? strlen (first) : 0;
}

/* From 0 to 1: the share of letter pairs that both names have, counted leniently when one extends the other.
 */
static double
measure_similarity (const char *a, const char *b)
{
  gsize start = measure_shared_start (a, b), end = measure_shared_parameters (a + start, b + start);
  LetterPairs first = collect_letter_pairs (a + start, end), second = collect_letter_pairs (b + start, end);
  int n_first = 0, n_second = 0, n_shared = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (first.bits); i++)
    {
      n_first += __builtin_popcountll (first.bits[i]);
      n_second += __builtin_popcountll (second.bits[i]);
      n_shared += __builtin_popcountll (first.bits[i] & second.bits[i]);
    }
  return n_shared > 0 ? n_shared / sqrt (n_first * n_second) : 0;
}

/* Returns 0 unless @removed could be the old name of @added. */
static double
score_rename (const TareRow *removed, const TareRow *added)
{
  if (!g_str_equal (removed->metric, added->metric) || g_str_equal (removed->name, added->name))
    return 0;

  double before = removed->summary[TARE_SIDE_BASELINE].typical,
         after = added->summary[TARE_SIDE_CANDIDATE].typical;
  gboolean is_near = after <= before * SIMILAR_LEVEL && before <= after * SIMILAR_LEVEL;
  double similarity = measure_similarity (removed->name, added->name);

  return similarity >= (is_near ? SIMILAR_NAME : NEARLY_SAME_NAME) ? similarity + is_near : 0;
}

/* One row stands for each benchmark: its timing, if it has one. */
static GPtrArray *
collect_benchmarks (TareComparison *comparison, TareVerdict verdict)
{
  g_autoptr (GHashTable) rows = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *benchmarks = g_ptr_array_new ();

  for (TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    if (row->verdict == verdict && row->reason == TARE_REASON_ONE_SIDE)
      {
        const TareRow *known = g_hash_table_lookup (rows, row->name);

        if (known == NULL || (tare_unit_is_time (row->unit) && !tare_unit_is_time (known->unit)))
          g_hash_table_insert (rows, (gpointer) row->name, row);
      }
  for (TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    if (g_hash_table_lookup (rows, row->name) == row)
      g_ptr_array_add (benchmarks, row);
  return benchmarks;
}

/* Returns the best match for @row among @others, or NULL. */
static TareRow *
find_best_match (const TareRow *row, const GPtrArray *others)
{
  TareRow *best = NULL;
  double best_score = 0;

  for (guint i = 0; i < others->len; i++)
    {
      TareRow *other = g_ptr_array_index (others, i);
      double score =
          row->verdict == TARE_VERDICT_ADDED ? score_rename (other, row) : score_rename (row, other);

      if (score > best_score)
        {
          best = other;
          best_score = score;
        }
    }
  return best;
}

void
tare_comparison_suggest_renames (TareComparison *comparison)
{
  if (comparison->counts[TARE_VERDICT_ADDED] == 0 || comparison->counts[TARE_VERDICT_REMOVED] == 0)
    return;

  g_autoptr (GPtrArray) added = collect_benchmarks (comparison, TARE_VERDICT_ADDED);
  g_autoptr (GPtrArray) removed = collect_benchmarks (comparison, TARE_VERDICT_REMOVED);

  if (added->len > MOST_NAMES || removed->len > MOST_NAMES)
    return;

  for (guint i = 0; i < added->len; i++)
    {
      TareRow *new_row = g_ptr_array_index (added, i);
      TareRow *old_row = find_best_match (new_row, removed);

      if (old_row == NULL || find_best_match (old_row, added) != new_row)
        continue;

      TareNote note = { TARE_NOTE_LIKELY_RENAME, .words = { old_row->name, new_row->name } };

      tare_notes_add (&new_row->notes, note);
      tare_notes_add (&old_row->notes, note);
    }
}
