/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/sqlite/packing.h"

#include <math.h>
#include <string.h>

#include "base/hash.h"

#define WORD_SIZE sizeof (guint64)

/* Most runs have only samples, so a byte says which other parts follow. */
enum
{
  RUN_HAS_COUNTS = 1 << 0,
  RUN_HAS_SUMMARY = 1 << 1,
  RUN_HAS_SLOT = 1 << 2,
  RUN_HAS_EVENT = 1 << 3,
};

/* One description of the layout serves both directions: it appends to @output if there is one, and otherwise
 * fills the fields from @input. */
typedef struct
{
  GString *output;
  const char *input;
  gsize remaining;
  gboolean has_failed;
} Codec;

static const char *
take_bytes (Codec *codec, gsize size)
{
  const char *bytes = codec->input;

  if (codec->has_failed || size > codec->remaining)
    {
      codec->has_failed = TRUE;
      return NULL;
    }
  codec->input += size;
  codec->remaining -= size;
  return bytes;
}

/* Returns @value when writing, and what was written when reading. Seven bits a byte, lowest first. */
static guint64
code_count (Codec *codec, guint64 value)
{
  guint64 rest = value;

  if (codec->output != NULL)
    {
      for (; rest >= 0x80; rest >>= 7)
        g_string_append_c (codec->output, (char) (rest | 0x80));
      g_string_append_c (codec->output, (char) rest);
      return value;
    }

  value = 0;
  for (guint shift = 0; shift < 64; shift += 7)
    {
      const char *byte = take_bytes (codec, 1);

      if (byte == NULL)
        break;
      value |= (guint64) (*byte & 0x7f) << shift;
      if (!(*byte & 0x80))
        break;
    }
  return value;
}

/* Other threads may be reading a set that is being written, so no field is assigned then. */
#define CODE_COUNT(codec, field)                                                                             \
  ((codec)->output != NULL ? (void) code_count (codec, field) : (void) ((field) = code_count (codec, 0)))

static void
copy_little_endian (void *target, const void *source, gsize n_words)
{
  memcpy (target, source, n_words * WORD_SIZE);
  for (gsize i = 0; G_BYTE_ORDER != G_LITTLE_ENDIAN && i < n_words; i++)
    {
      guint64 word;

      memcpy (&word, (char *) target + i * WORD_SIZE, WORD_SIZE);
      word = GUINT64_SWAP_LE_BE (word);
      memcpy ((char *) target + i * WORD_SIZE, &word, WORD_SIZE);
    }
}

static void
code_doubles (Codec *codec, double *values, gsize n)
{
  if (codec->output != NULL)
    {
      gsize start = codec->output->len;

      g_string_set_size (codec->output, start + n * WORD_SIZE);
      copy_little_endian (codec->output->str + start, values, n);
      return;
    }

  const char *bytes = take_bytes (codec, n * WORD_SIZE);

  if (bytes != NULL)
    copy_little_endian (values, bytes, n);
}

/* The length is one too large, so that 0 can stand for NULL. */
static void
code_text (Codec *codec, char **text)
{
  guint64 size = code_count (codec, *text != NULL ? strlen (*text) + 1 : 0);

  if (size > 0 && codec->output != NULL)
    g_string_append (codec->output, *text);
  else if (size > 0)
    *text = g_strndup (take_bytes (codec, size - 1), size - 1);
}

static guint
list_run_parts (const TareRun *run)
{
  return (run->n_dropped > 0 || run->n_captured > 0 || run->n_expected > 0 ? RUN_HAS_COUNTS : 0)
         | (run->summary != NULL ? RUN_HAS_SUMMARY : 0)
         | (run->pair != NULL || run->batch != NULL || run->order != 0 || !isnan (run->duration)
                ? RUN_HAS_SLOT
                : 0)
         | (run->event_id != NULL || run->event_digest != NULL ? RUN_HAS_EVENT : 0);
}

static void
code_summary (Codec *codec, TareRecordedSummary *summary)
{
  double *figures[] = { &summary->mean, &summary->deviation, &summary->median, &summary->min, &summary->max };

  CODE_COUNT (codec, summary->count);
  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    code_doubles (codec, figures[i], 1);
}

static void
code_samples (Codec *details, Codec *samples, TareRun *run)
{
  guint64 n_samples = code_count (details, run->n_samples);

  if (n_samples == 0)
    return;
  if (samples->output == NULL)
    {
      if (n_samples > samples->remaining / WORD_SIZE)
        {
          details->has_failed = TRUE;
          return;
        }
      run->samples = g_new (double, n_samples);
      run->n_samples = run->capacity = n_samples;
    }
  code_doubles (samples, run->samples, n_samples);
}

static void
code_run (Codec *codec, TareRun *run)
{
  guint64 parts = code_count (codec, list_run_parts (run));

  if (parts & RUN_HAS_COUNTS)
    {
      CODE_COUNT (codec, run->n_dropped);
      CODE_COUNT (codec, run->n_captured);
      CODE_COUNT (codec, run->n_expected);
    }
  if (parts & RUN_HAS_SUMMARY)
    code_summary (codec, run->summary != NULL ? run->summary : tare_run_add_summary (run));
  if (parts & RUN_HAS_SLOT)
    {
      code_text (codec, &run->pair);
      code_text (codec, &run->batch);
      CODE_COUNT (codec, run->order);
      code_doubles (codec, &run->duration, 1);
    }
  if (parts & RUN_HAS_EVENT)
    {
      code_text (codec, &run->event_id);
      code_text (codec, &run->event_digest);
    }
}

static void
code_calibration (Codec *codec, TareCalibration *calibration)
{
  double *figures[] = {
    &calibration->iterations,  &calibration->logged_ratio,  &calibration->logged_low,
    &calibration->logged_high, &calibration->logged_spread, &calibration->logged_median,
    &calibration->logged_p95,  &calibration->logged_mad,
  };

  CODE_COUNT (codec, calibration->is_logged);
  CODE_COUNT (codec, calibration->has_diagnostics);
  CODE_COUNT (codec, calibration->seed);
  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    code_doubles (codec, figures[i], 1);
}

static void
code_series (Codec *details, Codec *samples, TareSeries *series)
{
  code_doubles (details, &series->budget, 1);
  code_doubles (details, &series->frame_budget, 1);
  if (code_count (details, series->calibration != NULL))
    code_calibration (details, series->calibration != NULL ? series->calibration
                                                           : tare_series_add_calibration (series));

  guint64 n_runs = code_count (details, series->runs->len);

  for (guint64 i = 0; i < n_runs && !details->has_failed; i++)
    {
      TareRun *run =
          i < series->runs->len ? g_ptr_array_index (series->runs, i) : tare_series_add_run (series);

      code_samples (details, samples, run);
      code_run (details, run);
    }
}

static void
code_identity (Codec *codec, TareIdentity **identity)
{
  if (!code_count (codec, *identity != NULL))
    return;
  if (*identity == NULL)
    *identity = tare_identity_new (NULL);
  code_text (codec, &(*identity)->plain_name);
  code_text (codec, &(*identity)->other_name);

  GArray *parameters = (*identity)->parameters;
  guint64 n_parameters = code_count (codec, parameters->len);

  for (guint64 i = 0; i < n_parameters && !codec->has_failed; i++)
    {
      if (i == parameters->len)
        g_array_append_vals (parameters, &(TareParameter){ 0 }, 1);
      code_text (codec, &g_array_index (parameters, TareParameter, i).key);
      code_text (codec, &g_array_index (parameters, TareParameter, i).value);
    }
}

static gboolean
has_particulars (const TareSeries *series)
{
  return series->identity != NULL || series->skip_reason != NULL || !isnan (series->resolution)
         || !isnan (series->work) || series->exit_status != 0;
}

/* These follow the runs where a series has any. A store of version 1 has none. */
static void
code_particulars (Codec *codec, TareSeries *series)
{
  code_identity (codec, &series->identity);
  code_text (codec, &series->skip_reason);
  code_doubles (codec, &series->resolution, 1);
  code_doubles (codec, &series->work, 1);
  code_text (codec, &series->work_unit);
  CODE_COUNT (codec, series->exit_status);
}

static guint64
compute_checksum (const TareSeries *series, const void *details, gsize details_size, const void *samples,
                  gsize samples_size)
{
  const char *texts[] = { series->name, series->metric, series->unit, series->failure, series->version };
  guint64 hash = tare_hash_word (tare_hash_word (1, series->better), series->flags);

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    hash = tare_hash_text (hash, texts[i]);
  return tare_hash_bytes (tare_hash_bytes (hash, details, details_size), samples, samples_size);
}

/* The digest of a set leaves the particulars out, so that a file is still known in a store of version 1. */
static guint64
add_particulars (guint64 checksum, const char *bytes, gsize size)
{
  return size > 0 ? tare_hash_bytes (checksum, bytes, size) : checksum;
}

void
tare_series_pack (const TareSeries *series, TarePackedSeries *packed)
{
  if (packed->details == NULL)
    *packed = (TarePackedSeries){ g_string_new (NULL), g_string_new (NULL) };

  Codec details = { .output = g_string_truncate (packed->details, 0) };
  Codec samples = { .output = g_string_truncate (packed->samples, 0) };

  code_series (&details, &samples, (TareSeries *) series);
  packed->checksum = compute_checksum (series, packed->details->str, packed->details->len,
                                       packed->samples->str, packed->samples->len);
  packed->digest = tare_hash_word (packed->digest, packed->checksum);

  gsize runs_size = packed->details->len;

  if (has_particulars (series))
    code_particulars (&details, (TareSeries *) series);
  packed->checksum =
      add_particulars (packed->checksum, packed->details->str + runs_size, packed->details->len - runs_size);
}

void
tare_packed_series_clear (TarePackedSeries *packed)
{
  if (packed->details == NULL)
    return;
  g_string_free (g_steal_pointer (&packed->details), TRUE);
  g_string_free (g_steal_pointer (&packed->samples), TRUE);
}

gboolean
tare_series_unpack (TareSeries *series, const void *details, gsize details_size, const void *samples,
                    gsize samples_size, guint64 checksum)
{
  Codec details_codec = { .input = details, .remaining = details_size };
  Codec samples_codec = { .input = samples, .remaining = samples_size };

  code_series (&details_codec, &samples_codec, series);

  guint64 found =
      compute_checksum (series, details, details_size - details_codec.remaining, samples, samples_size);

  if (add_particulars (found, details_codec.input, details_codec.remaining) != checksum)
    return FALSE;
  if (details_codec.remaining > 0)
    code_particulars (&details_codec, series);
  return !details_codec.has_failed && details_codec.remaining == 0 && samples_codec.remaining == 0;
}

void
tare_identity_pack (const TareIdentity *identity, GString *bytes)
{
  code_identity (&(Codec){ .output = g_string_truncate (bytes, 0) }, (TareIdentity **) &identity);
}

gboolean
tare_identity_unpack (TareIdentity **identity, const void *bytes, gsize size)
{
  Codec codec = { .input = bytes, .remaining = size };

  code_identity (&codec, identity);
  for (guint i = 0; *identity != NULL && i < (*identity)->parameters->len; i++)
    {
      const TareParameter *parameter = &g_array_index ((*identity)->parameters, TareParameter, i);

      codec.has_failed |= parameter->key == NULL || parameter->value == NULL;
    }
  return !codec.has_failed && (*identity == NULL || (*identity)->plain_name != NULL);
}

guint64
tare_result_set_digest (const TareResultSet *set)
{
  g_auto (TarePackedSeries) packed = { 0 };

  for (guint i = 0; i < set->series->len; i++)
    tare_series_pack (tare_result_set_get_series (set, i), &packed);
  return packed.digest;
}
