/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/folder-restated.h"

#include <math.h>
#include <string.h>

#include "model/recording.h"

#define MAX_SUSPECTS 4

/* Formats round their values differently, and their summaries more than their samples. */
#define SAMPLE_TOLERANCE 1e-6
#define MEAN_TOLERANCE 1e-5

/* What a summary and the samples behind it have in common. */
typedef struct
{
  gsize count;
  double mean;
  double min;
  double max;
  gboolean has_spread;
} Outline;

typedef struct
{
  const char *path;
  const char *format;
  gint64 date;
} Source;

struct TareRunIndex
{
  GPtrArray *sources;
  GHashTable *signatures; /* of a series, to the last Source that had it */
};

static Outline
make_outline (const TareSeries *series)
{
  Outline outline = { .min = NAN, .max = NAN };
  double sum = 0, weight = 0;

  for (guint i = 0; i < series->runs->len; i++)
    {
      const TareRun *run = tare_series_get_run (series, i);
      const TareRecordedSummary *summary = run->summary;

      for (gsize j = 0; j < run->n_samples; j++)
        {
          sum += run->samples[j];
          if (!(outline.min <= run->samples[j]))
            outline.min = run->samples[j];
          if (!(outline.max >= run->samples[j]))
            outline.max = run->samples[j];
        }
      outline.count += run->n_samples;
      weight += (double) run->n_samples;
      if (summary != NULL)
        {
          outline.count += summary->count;
          weight += (double) MAX (summary->count, 1);
          sum += (double) MAX (summary->count, 1) * (isnan (summary->mean) ? summary->median : summary->mean);
          outline.min = fmin (outline.min, summary->min);
          outline.max = fmax (outline.max, summary->max);
          outline.has_spread |= summary->deviation > 0;
        }
    }
  outline.mean = sum / weight;
  outline.has_spread |= outline.max > outline.min;
  return outline;
}

/* Delivered summaries have ids that tell a retry from another run. */
static gboolean
can_be_restated (const TareSeries *series)
{
  return tare_series_has_values (series) && tare_series_get_run (series, 0)->event_id == NULL;
}

/* Mixes in about six digits of @value. */
static guint64
mix (guint64 hash, double value)
{
  int exponent = 0;
  gint64 digits = isfinite (value) ? (gint64) round (frexp (value, &exponent) * (1 << 21)) : 0;

  return ((hash * 1000003) ^ (guint64) (digits * 4096 + exponent)) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
}

static gpointer
make_signature (const TareSeries *series)
{
  Outline outline = make_outline (series);
  guint64 hash = mix (mix (g_str_hash (series->name), g_str_hash (series->metric)), (double) outline.count);

  hash = isnan (outline.min) ? mix (hash, outline.mean) : mix (mix (hash, outline.min), outline.max);
  return GSIZE_TO_POINTER ((gsize) (hash ^ (hash >> 32)));
}

TareRunIndex *
tare_run_index_new (void)
{
  TareRunIndex *index = g_new (TareRunIndex, 1);

  index->sources = g_ptr_array_new_with_free_func (g_free);
  index->signatures = g_hash_table_new (NULL, NULL);
  return index;
}

void
tare_run_index_free (TareRunIndex *index)
{
  g_ptr_array_unref (index->sources);
  g_hash_table_unref (index->signatures);
  g_free (index);
}

static Source
describe_source (const TareReading *reading, const char *path)
{
  return (Source){ path, reading->format, tare_reading_get_set (reading, 0)->date };
}

void
tare_run_index_add (TareRunIndex *index, const TareReading *reading, const char *path)
{
  Source *source = g_new (Source, 1);

  *source = describe_source (reading, path);
  g_ptr_array_add (index->sources, source);
  for (guint i = 0; i < reading->sets->len; i++)
    {
      const TareResultSet *set = tare_reading_get_set (reading, i);

      for (guint j = 0; j < set->series->len; j++)
        if (can_be_restated (tare_result_set_get_series (set, j)))
          g_hash_table_insert (index->signatures, make_signature (tare_result_set_get_series (set, j)),
                               source);
    }
}

/* BenchmarkDotNet names its exports "Type-report.json", "Type-report-full.json" and so on. */
static gboolean
are_sibling_exports (const Source *source, const Source *other)
{
  const char *mark = g_strrstr (source->path, "-report");

  return g_str_equal (source->format, "benchmarkdotnet") && mark != NULL && strchr (mark, '/') == NULL
         && strncmp (source->path, other->path, mark - source->path + strlen ("-report")) == 0;
}

/* Without dates, equal values in one format may well be two runs of something that is free of noise. */
static gboolean
may_be_one_run (const Source *source, const Source *other)
{
  if (source->date != 0 && other->date != 0)
    return source->date == other->date;
  return !g_str_equal (source->format, other->format) || are_sibling_exports (source, other);
}

GPtrArray *
tare_run_index_find (const TareRunIndex *index, const TareReading *reading, const char *path)
{
  const Source source = describe_source (reading, path);
  GPtrArray *suspects = g_ptr_array_new ();

  for (guint i = 0; index->sources->len > 0 && i < reading->sets->len; i++)
    {
      const TareResultSet *set = tare_reading_get_set (reading, i);

      for (guint j = 0; j < set->series->len && suspects->len < MAX_SUSPECTS; j++)
        {
          const TareSeries *series = tare_result_set_get_series (set, j);
          const Source *other = can_be_restated (series)
                                    ? g_hash_table_lookup (index->signatures, make_signature (series))
                                    : NULL;

          if (other != NULL && may_be_one_run (&source, other)
              && !g_ptr_array_find (suspects, other->path, NULL))
            g_ptr_array_add (suspects, (gpointer) other->path);
        }
    }
  return suspects;
}

static gboolean
is_near (double a, double b, double tolerance)
{
  return fabs (a - b) <= tolerance * fmax (fabs (a), fabs (b));
}

static gboolean
have_same_values (const TareSeries *series, const TareSeries *other, double tolerance)
{
  Outline a = make_outline (series), b = make_outline (other);
  gsize n, n_other;
  g_autofree double *samples = tare_series_copy_samples (series, &n);
  g_autofree double *other_samples = tare_series_copy_samples (other, &n_other);

  for (gsize i = 0; n == n_other && i < n; i++)
    if (!is_near (samples[i], other_samples[i], tolerance))
      return FALSE;
  return g_str_equal (series->unit, other->unit) && a.count == b.count
         && is_near (a.mean, b.mean, MEAN_TOLERANCE);
}

/* Whether another run would hardly give these values again: they vary, or are a time with many digits. */
static gboolean
shows_noise (const TareSeries *series)
{
  Outline outline = make_outline (series);
  char rounded[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (rounded, sizeof rounded, "%.6g", outline.mean);
  return !(series->flags & TARE_SERIES_EXACT)
         && (outline.has_spread
             || (tare_unit_is_time (series->unit)
                 && !is_near (g_ascii_strtod (rounded, NULL), outline.mean, 1e-12)));
}

static gboolean
are_one_run (const TareResultSet *set, const TareResultSet *other)
{
  gboolean is_one_format = g_str_equal (set->format, other->format);
  gboolean are_twin_formats = set->date != 0 && set->date == other->date && !is_one_format;
  gboolean is_proven = FALSE;

  if (set->build != NULL && other->build != NULL && !g_str_equal (set->build, other->build))
    return FALSE;
  for (guint i = 0; i < other->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (other, i);
      const TareSeries *known = tare_result_set_find_series (set, series->name, series->metric);

      if (known == NULL || !tare_series_has_values (known) || !tare_series_has_values (series))
        continue;
      if (!have_same_values (known, series, is_one_format ? 0 : SAMPLE_TOLERANCE)
          || (is_one_format && known->identity != NULL && series->identity != NULL
              && !tare_identity_equal (known->identity, series->identity)))
        return FALSE;
      is_proven = is_proven || are_twin_formats || shows_noise (series);
    }
  return is_proven;
}

/* Samples say more than a summary, and samples divided into their processes more than a plain list. */
static gboolean
is_richer (const TareSeries *series, const TareSeries *other)
{
  gsize n_samples = tare_series_count_samples (series), n_other = tare_series_count_samples (other);

  if (!tare_series_has_values (series) || !tare_series_has_values (other))
    return tare_series_has_values (series);
  return n_samples != n_other ? n_samples > n_other : series->runs->len > other->runs->len;
}

/* Returns whether @known gained anything. */
static gboolean
absorb_series (TareSeries *known, const TareSeries *series)
{
  gboolean takes_values = is_richer (series, known);
  gboolean has_changed = takes_values || (series->flags & ~known->flags) != 0
                         || (!isnan (series->resolution) && !(known->resolution >= series->resolution))
                         || series->failure != NULL || series->skip_reason != NULL;

  if (takes_values)
    {
      g_ptr_array_set_size (known->runs, 0);
      for (guint i = 0; i < series->runs->len; i++)
        g_ptr_array_add (known->runs, tare_run_copy (tare_series_get_run (series, i), 1));
      g_free (known->unit);
      known->unit = g_strdup (series->unit);
      known->better = series->better;
    }
  known->flags |= series->flags;
  known->resolution = fmax (known->resolution, series->resolution);
  if (series->failure != NULL)
    tare_series_mark_failed (known, series->failure);
  if (series->skip_reason != NULL)
    tare_series_mark_skipped (known, series->skip_reason);
  return has_changed;
}

static gboolean
absorb_set (TareResultSet *set, const TareResultSet *other)
{
  guint n_details = set->environment->facts->len + set->caveats->len;
  gboolean has_changed = set->date < other->date;

  for (guint i = 0; i < other->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (other, i);
      TareSeries *known = tare_result_set_find_series (set, series->name, series->metric);

      if (known != NULL && is_richer (series, known))
        {
          g_free (set->samples_flag);
          set->samples_flag = g_strdup (other->samples_flag);
        }
      if (known == NULL)
        tare_result_set_take_series (set, tare_series_copy (series, series->unit, 1));
      has_changed |= known == NULL || absorb_series (known, series);
    }

  set->date = MAX (set->date, other->date);
  tare_environment_complete (set->environment, other->environment);
  tare_result_set_add_caveats (set, other);
  return has_changed || set->environment->facts->len + set->caveats->len > n_details;
}

static void
renew_recording (TareResultSet *set)
{
  g_autoptr (GPtrArray) outdated = g_steal_pointer (&set->recordings);

  if (outdated != NULL && outdated->len == 1)
    tare_result_set_take_recording (set, tare_recording_derive (g_ptr_array_index (outdated, 0), set));
}

static TareResultSet *
find_same_run (const TareReading *reading, const TareResultSet *set)
{
  for (guint i = 0; i < reading->sets->len; i++)
    if (are_one_run (tare_reading_get_set (reading, i), set))
      return tare_reading_get_set (reading, i);
  return NULL;
}

gboolean
tare_reading_absorb (TareReading **kept, TareReading **other, gboolean *has_changed)
{
  /* Unity's XML may hold calibrated builds beside the results that its JSON repeats. */
  gboolean is_exchanged = (*other)->sets->len > (*kept)->sets->len;
  TareReading *whole = is_exchanged ? *other : *kept, *part = is_exchanged ? *kept : *other;

  for (guint i = 0; i < part->sets->len; i++)
    if (find_same_run (whole, tare_reading_get_set (part, i)) == NULL)
      return FALSE;
  for (guint i = 0; i < part->sets->len; i++)
    {
      TareResultSet *set = find_same_run (whole, tare_reading_get_set (part, i));

      if (set != NULL && absorb_set (set, tare_reading_get_set (part, i)))
        {
          renew_recording (set);
          *has_changed = TRUE;
        }
    }
  *has_changed |= is_exchanged;
  *kept = whole;
  *other = part;
  return TRUE;
}
