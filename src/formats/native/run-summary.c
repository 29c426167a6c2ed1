/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/native/run-summary.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/tables/header.h"
#include "formats/tables/row-checks.h"
#include "formats/tables/spares.h"
#include "model/labels.h"

const char *const tare_summary_text_keys[TARE_SUMMARY_N_TEXTS] = {
  "scenario", "scene", "device", "platform", "origin", "event_id", "build", "pair_id",
};

const TareSummaryFigureInfo tare_summary_figures[TARE_SUMMARY_N_FIGURES] = {
  { "order", TARE_UNIT_NONE },
  { "p95_ms", "ms" },
  { "samples", TARE_UNIT_NONE },
  { "expected_samples", TARE_UNIT_NONE },
  { "frame_budget_ms", "ms" },
  { "over_budget_share", TARE_UNIT_NONE, "over_budget_share" },
  { "memory_mb", "MB", "memory" },
  { "gc_alloc_bytes", "B", "gc_alloc" },
  { "scene_load_ms", "ms", "scene_load" },
};

struct TareSummaries
{
  TareInput *input;
  GHashTable *events;  /* event id to digest */
  GHashTable *batches; /* batch id to digest */
  gsize n_series;
  gsize n_runs;
  gsize n_samples;

  const TareTable *table; /* NULL unless it has spare columns */
  TareSpares *spares;
  GString *pooled;

  char *batch_id;           /* of the batch that is open */
  GPtrArray *batch_records; /* their digests */
  gboolean has_loose_records;
};

/* A record with its texts tidied, and what is derived from them. */
typedef struct
{
  const TareRunSummary *record;
  char *texts[TARE_SUMMARY_N_TEXTS];
  char *name;
  char *digest;
} Entry;

static void
clear_entry (Entry *entry)
{
  for (int i = 0; i < TARE_SUMMARY_N_TEXTS; i++)
    g_free (entry->texts[i]);
  g_free (entry->name);
  g_free (entry->digest);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Entry, clear_entry)

TareSummaries *
tare_summaries_new (TareInput *input)
{
  TareSummaries *summaries = g_new0 (TareSummaries, 1);

  summaries->input = input;
  summaries->events = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  summaries->batches = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  summaries->batch_records = g_ptr_array_new_with_free_func (g_free);
  summaries->pooled = g_string_new (NULL);
  return summaries;
}

void
tare_summaries_free (TareSummaries *summaries)
{
  g_hash_table_unref (summaries->events);
  g_hash_table_unref (summaries->batches);
  g_ptr_array_unref (summaries->batch_records);
  g_clear_pointer (&summaries->spares, tare_spares_free);
  g_string_free (summaries->pooled, TRUE);
  g_free (summaries->batch_id);
  g_free (summaries);
}

static gboolean
is_known_key (const char *key)
{
  static const char *const others[] = { TARE_SUMMARY_FRAMES_KEY, TARE_SUMMARY_GC_AVAILABLE_KEY, "batch_id",
                                        "", NULL };
  gboolean is_known = tare_text_is_one_of (key, others);

  for (int i = 0; i < TARE_SUMMARY_N_TEXTS; i++)
    is_known = is_known || tare_text_is_same_word (key, tare_summary_text_keys[i]);
  for (int i = 0; i < TARE_SUMMARY_N_FIGURES; i++)
    is_known = is_known || tare_text_is_same_word (key, tare_summary_figures[i].key);
  return is_known;
}

static gboolean
is_record (const TareTable *table, gboolean *is_end, gconstpointer user_data)
{
  return !tare_row_is_remark (table);
}

gboolean
tare_summaries_follow_table (TareSummaries *summaries, const TareTable *table)
{
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (TareSpare));
  int benchmark[TARE_SUMMARY_N_TEXTS + 1];

  for (int i = 0; i < tare_table_count_columns (table); i++)
    {
      g_autofree char *word = NULL, *unit = NULL;

      if (is_known_key (tare_table_get_header (table, i)))
        continue;
      tare_header_split (tare_table_get_header (table, i), &word, &unit);

      TareSpare spare = { i, tare_header_get_topic (word),
                          unit != NULL ? TARE_SPARE_IGNORED : TARE_SPARE_POOLED };

      if (unit == NULL || spare.topic == TARE_TOPIC_DECLARED)
        g_array_append_val (columns, spare);
    }
  if (columns->len == 0)
    return FALSE;
  for (int i = 0; i < TARE_SUMMARY_N_TEXTS; i++)
    benchmark[i] = i <= TARE_SUMMARY_ORIGIN || i == TARE_SUMMARY_BUILD
                       ? tare_table_find_column (table, tare_summary_text_keys[i])
                       : -1;
  benchmark[TARE_SUMMARY_N_TEXTS] = TARE_NO_MORE_COLUMNS;

  const int run[] = { tare_table_find_column (table, tare_summary_text_keys[TARE_SUMMARY_PAIR_ID]),
                      TARE_NO_MORE_COLUMNS };

  summaries->table = table;
  summaries->spares = tare_spares_new (
      table, columns, &(TareSpareContext){ benchmark, run, .is_partial = TRUE, .is_data = is_record });
  return TRUE;
}

void
tare_summaries_finish (const TareSummaries *summaries)
{
  tare_spares_report_pooled (summaries->input, summaries->pooled);
}

char *
tare_summary_tidy_text (const char *text)
{
  char *tidy = text != NULL ? g_strstrip (tare_text_compose (text)) : NULL;

  if (tidy != NULL && *tidy == '\0')
    g_clear_pointer (&tidy, g_free);
  return tidy;
}

static void
digest_number (GChecksum *checksum, double number)
{
  double canonical = isnan (number) ? INFINITY : number + 0.0;
  guint64 bits;

  memcpy (&bits, &canonical, sizeof bits);
  bits = GUINT64_TO_LE (bits);
  g_checksum_update (checksum, (const guchar *) &bits, sizeof bits);
}

/* Covers what a record says rather than how it is written. Digests are stored, so this must never change. */
static char *
compute_digest (const Entry *entry)
{
  const TareRun *frames = entry->record->frames;
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

  for (int i = 0; i < TARE_SUMMARY_N_TEXTS; i++)
    {
      const char *text = entry->texts[i] != NULL ? entry->texts[i] : "";

      g_checksum_update (checksum, (const guchar *) text, (gssize) strlen (text) + 1);
    }
  for (int i = 0; i < TARE_SUMMARY_N_FIGURES; i++)
    digest_number (checksum, entry->record->figures[i]);
  digest_number (checksum, entry->record->is_gc_available);
  for (gsize i = 0; frames != NULL && i < frames->n_samples; i++)
    digest_number (checksum, frames->samples[i]);
  return g_strdup (g_checksum_get_string (checksum));
}

static gboolean
check_entry (const TareInput *input, const Entry *entry, GError **error)
{
  const TareRunSummary *record = entry->record;
  const char *missing = NULL;

  if (!record->has_p95 && record->frames == NULL)
    missing = tare_summary_figures[TARE_SUMMARY_P95].key;
  for (int i = TARE_SUMMARY_BUILD; i <= TARE_SUMMARY_PAIR_ID; i++)
    if (entry->texts[i] == NULL)
      missing = tare_summary_text_keys[i];
  if (missing != NULL)
    return tare_input_damaged (
        input, error, record->line,
        _ ("This run summary has no “%s”. Each needs build, pair_id, and p95_ms or frames_ms."), missing);

  for (int i = 0; i < TARE_SUMMARY_N_FIGURES; i++)
    if (isfinite (record->figures[i]) && record->figures[i] < 0)
      return tare_input_damaged (input, error, record->line,
                                 _ ("“%s” is negative. Leave out a figure that was not measured."),
                                 tare_summary_figures[i].key);
  return TRUE;
}

static gboolean
has_frames (const TareRunSummary *record)
{
  return record->frames != NULL && (record->frames->n_samples > 0 || !record->has_p95);
}

static double
get_extra_figure (const TareRunSummary *record, TareSummaryFigure figure)
{
  double value = record->figures[figure];
  double budget = record->figures[TARE_SUMMARY_FRAME_BUDGET];

  /* Release builds report 0 where the counter is compiled out. */
  if (figure == TARE_SUMMARY_GC_ALLOC && value == 0 && !record->is_gc_available)
    return NAN;
  if (figure != TARE_SUMMARY_OVER_BUDGET_SHARE || !has_frames (record) || isnan (budget))
    return value;

  gsize n_over = 0;

  for (gsize i = 0; i < record->frames->n_samples; i++)
    n_over += record->frames->samples[i] > budget;
  return record->frames->n_samples > 0 ? (double) n_over / (double) record->frames->n_samples : NAN;
}

static TareSeries *
add_run (TareSummaries *summaries, TareResultSet *set, const Entry *entry, const char *metric,
         const char *unit, double *factor)
{
  const TareRunSummary *record = entry->record;
  const char *origin = entry->texts[TARE_SUMMARY_ORIGIN];
  TareSeries *series =
      tare_result_set_ensure_series (set, entry->name, metric, unit, TARE_BETTER_LOWER, factor);
  TareRun *run = tare_series_add_run (series);

  summaries->n_series += series->runs->len == 1;
  summaries->n_runs++;
  series->flags |= TARE_SERIES_FRAMES;
  if (origin != NULL && tare_text_is_same_word (origin, TARE_SYNTHETIC_ORIGIN))
    series->flags |= TARE_SERIES_SYNTHETIC;

  run->pair = g_strdup (entry->texts[TARE_SUMMARY_PAIR_ID]);
  run->event_id = g_strdup (entry->texts[TARE_SUMMARY_EVENT_ID]);
  run->event_digest = run->event_id != NULL ? g_strdup (entry->digest) : NULL;
  run->order = isfinite (record->figures[TARE_SUMMARY_ORDER])
                   ? (gint64) MIN (record->figures[TARE_SUMMARY_ORDER], 1e18)
                   : 0;
  run->n_captured = has_frames (record) ? record->frames->n_samples
                                        : tare_number_to_count (record->figures[TARE_SUMMARY_SAMPLES]);
  if (has_frames (record) || !isnan (record->figures[TARE_SUMMARY_SAMPLES]))
    run->n_expected = tare_number_to_count (record->figures[TARE_SUMMARY_EXPECTED_SAMPLES]);
  else if (!isnan (record->figures[TARE_SUMMARY_EXPECTED_SAMPLES]))
    tare_result_set_add_caveat (
        set, N_ ("Some runs state expected_samples but not samples, so their coverage is unknown."), NULL);
  return series;
}

static void
apply_spares (TareSummaries *summaries, TareResultSet *set, Entry *entry)
{
  tare_spares_read_row (summaries->spares, summaries->table, summaries->pooled);
  if (tare_spares_get_variant (summaries->spares) != NULL)
    {
      g_autofree char *plain_name = entry->name;

      entry->name = g_strdup (tare_spares_name_benchmark (summaries->spares, set, plain_name));
    }
}

static gboolean
add_entry (TareSummaries *summaries, Entry *entry, GError **error)
{
  const TareRunSummary *record = entry->record;
  TareResultSet *set = tare_input_get_set (summaries->input, entry->texts[TARE_SUMMARY_BUILD]);
  double factor;

  if (summaries->spares != NULL)
    apply_spares (summaries, set, entry);

  TareSeries *series = add_run (summaries, set, entry, "p95", "ms", &factor);
  TareRun *run = tare_series_ensure_run (series);

  if (has_frames (record))
    {
      tare_run_add_samples (run, record->frames->samples, record->frames->n_samples, factor);
      run->n_dropped += record->frames->n_dropped;
      run->n_captured = 0;
    }
  else
    tare_run_add_sample (run, record->figures[TARE_SUMMARY_P95] * factor);
  summaries->n_samples += run->n_samples;
  if (record->figures[TARE_SUMMARY_FRAME_BUDGET] * factor <= TARE_LARGEST_SAMPLE)
    series->frame_budget = record->figures[TARE_SUMMARY_FRAME_BUDGET] * factor;

  for (int i = 0; i < TARE_SUMMARY_N_FIGURES; i++)
    {
      const TareSummaryFigureInfo *info = &tare_summary_figures[i];
      double value = info->extra_metric != NULL ? get_extra_figure (record, i) : NAN;

      if (!isnan (value))
        {
          TareSeries *extra = add_run (summaries, set, entry, info->extra_metric, info->unit, &factor);

          extra->flags |= TARE_SERIES_EXTRA;
          tare_run_add_sample (tare_series_ensure_run (extra), value * factor);
        }
    }
  return tare_input_check_names (summaries->input, series, error)
         && tare_input_check_counts (summaries->input, summaries->n_series, summaries->n_runs,
                                     summaries->n_samples, error);
}

gboolean
tare_summaries_add (TareSummaries *summaries, const TareRunSummary *record, GError **error)
{
  g_auto (Entry) entry = { .record = record };

  for (int i = 0; i < TARE_SUMMARY_N_TEXTS; i++)
    entry.texts[i] = tare_summary_tidy_text (record->texts[i]);
  if (!check_entry (summaries->input, &entry, error))
    return FALSE;

  const char *event = entry.texts[TARE_SUMMARY_EVENT_ID];
  const char *known = event != NULL ? g_hash_table_lookup (summaries->events, event) : NULL;

  entry.name = tare_labels_join (entry.texts);
  if (event != NULL || summaries->batch_id != NULL)
    entry.digest = compute_digest (&entry);
  if (summaries->batch_id != NULL)
    g_ptr_array_add (summaries->batch_records, g_strdup (entry.digest));
  else
    {
      summaries->has_loose_records = TRUE;
      tare_input_set_batch (summaries->input, NULL, NULL);
    }

  if (known != NULL)
    return g_str_equal (known, entry.digest)
           || tare_input_fail (
               summaries->input, error, TARE_ERROR_CONFLICT, record->line,
               _ ("The event “%s” was delivered before with other content. Give each run its own event_id."),
               event);
  if (summaries->batch_id != NULL && g_hash_table_contains (summaries->batches, summaries->batch_id))
    return TRUE;
  if (event != NULL)
    g_hash_table_insert (summaries->events, g_strdup (event), g_strdup (entry.digest));
  return add_entry (summaries, &entry, error);
}

void
tare_summaries_begin_batch (TareSummaries *summaries, const char *id)
{
  summaries->batch_id = tare_summary_tidy_text (id);
  g_ptr_array_set_size (summaries->batch_records, 0);
}

static int
compare_digests (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static char *
compute_batch_digest (GPtrArray *records)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

  g_ptr_array_sort (records, compare_digests);
  for (guint i = 0; i < records->len; i++)
    g_checksum_update (checksum, g_ptr_array_index (records, i), -1);
  return g_strdup (g_checksum_get_string (checksum));
}

gboolean
tare_summaries_end_batch (TareSummaries *summaries, guint line, GError **error)
{
  g_autofree char *id = g_steal_pointer (&summaries->batch_id);

  if (id == NULL)
    return TRUE;

  char *digest = compute_batch_digest (summaries->batch_records);
  const char *known = g_hash_table_lookup (summaries->batches, id);
  gboolean agrees = known == NULL || g_str_equal (known, digest);

  g_hash_table_insert (summaries->batches, g_strdup (id), digest);

  gboolean is_whole_file = g_hash_table_size (summaries->batches) == 1 && !summaries->has_loose_records;

  tare_input_set_batch (summaries->input, is_whole_file ? id : NULL, is_whole_file ? digest : NULL);
  return agrees
         || tare_input_fail (
             summaries->input, error, TARE_ERROR_CONFLICT, line,
             _ ("The batch “%s” was delivered before with other content. Give each batch its own batch_id."),
             id);
}
