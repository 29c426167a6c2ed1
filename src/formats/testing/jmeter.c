/* SPDX-License-Identifier: GPL-3.0-or-later */

/* JMeter's results file as CSV: a row for each request, transaction or sub-result. */

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/decode/xml.h"
#include "formats/describe.h"
#include "formats/format.h"
#include "formats/testing/failures.h"

#define MILLISECOND 1e6
#define TRANSACTION_MESSAGE "Number of samples in transaction"

/* The first columns are in the order of a file without a header. */
typedef enum
{
  COLUMN_TIME_STAMP,
  COLUMN_ELAPSED,
  COLUMN_LABEL,
  COLUMN_CODE,
  COLUMN_MESSAGE,
  COLUMN_THREAD,
  COLUMN_DATA_TYPE,
  COLUMN_SUCCESS,
  COLUMN_FAILURE,
  COLUMN_LATENCY,
  COLUMN_CONNECT,
  COLUMN_BYTES,
  COLUMN_COUNT,
  N_COLUMNS,
} Column;

static const char *const headers[N_COLUMNS] = {
  "timeStamp", "elapsed",        "label",   "responseCode", "responseMessage", "threadName",  "dataType",
  "success",   "failureMessage", "Latency", "Connect",      "bytes",           "SampleCount",
};

static const struct
{
  Column column;
  TareMetric metric;
} figures[] = {
  { COLUMN_ELAPSED, { TARE_METRIC_TIME, "ms", TARE_BETTER_LOWER } },
  { COLUMN_LATENCY, { "Latency", "ms", TARE_BETTER_LOWER, TARE_SERIES_EXTRA } },
  { COLUMN_CONNECT, { "Connect", "ms", TARE_BETTER_LOWER, TARE_SERIES_EXTRA } },
  { COLUMN_BYTES, { "Received", "B", TARE_BETTER_LOWER, TARE_SERIES_EXTRA } },
};

static const TareMetric failed_metric = { "Failed", "%", TARE_BETTER_LOWER, TARE_SERIES_EXTRA };

typedef struct
{
  const char *name;
  TareSeries *times;
  gsize n_rows;
  gsize n_failed;
  char *failure;
} Sampler;

typedef struct
{
  const TareInput *input;
  TareResultSet *set;
  TareTable *table;
  int columns[N_COLUMNS];
  GHashTable *samplers; /* by name */
  gsize n_samples;
} Reader;

static void
free_sampler (gpointer data)
{
  g_free (((Sampler *) data)->failure);
  g_free (data);
}

static gboolean
is_flag (const char *text)
{
  return g_ascii_strcasecmp (text, "true") == 0 || g_ascii_strcasecmp (text, "false") == 0;
}

static gboolean
is_total (const char *text)
{
  return tare_text_is_one_of (text, (const char *const[]){ "total", "totals", "sum", NULL });
}

static gboolean
is_whole_number (const char *text)
{
  return *text != '\0' && text[strspn (text, G_CSET_DIGITS)] == '\0';
}

/* Before release 3 there is no header by default. Returns the delimiter of such a file, or 0. */
static char
find_bare_delimiter (const TareInput *input)
{
  gsize n_digits = strspn (input->text, G_CSET_DIGITS);
  char delimiter = input->text[n_digits];

  if (n_digits != strlen ("1700000000000") || delimiter == '\0' || strchr (",;|\t", delimiter) == NULL)
    return '\0';

  g_autoptr (TareTable) head = tare_input_open_head (input, delimiter);

  return tare_table_next_row (head) && is_whole_number (tare_table_get_cell (head, COLUMN_ELAPSED))
                 && is_flag (tare_table_get_cell (head, COLUMN_SUCCESS))
             ? delimiter
             : '\0';
}

/* Further down, a line with these words may be in a script that writes or reads such a file. */
static gboolean
has_results (const TareInput *input, const char *const *columns)
{
  g_autoptr (TareTable) table = tare_input_open_table (input, columns);

  return table != NULL
         && (tare_table_get_line (table) == 1 || !tare_table_next_row (table)
             || is_whole_number (tare_table_get_cell (table, tare_table_find_column (table, "elapsed"))));
}

/* The Aggregate Report and the Summary Report. */
static gboolean
is_report (const TareInput *input)
{
  return tare_input_has_header (input, (const char *const[]){ "Label", "# Samples", "Average", NULL });
}

static gboolean
recognise (const TareInput *input)
{
  if (tare_input_has_chosen_column (input))
    return FALSE;
  return has_results (input, (const char *const[]){ "elapsed", "label", "responseCode", NULL })
         || has_results (input, (const char *const[]){ "timeStamp", "elapsed", "label", "success", NULL })
         || find_bare_delimiter (input) != '\0' || is_report (input)
         || tare_xml_has_root (input->text, "testResults");
}

static const char *
get_cell (const Reader *reader, Column column)
{
  return tare_table_get_cell (reader->table, reader->columns[column]);
}

/* A thread is named after its group, with the numbers of both: "Users 1-12". */
static char *
get_thread_group (const char *thread)
{
  const char *space = strrchr (thread, ' ');

  return space != NULL && space[1 + strspn (space + 1, G_CSET_DIGITS "-")] == '\0'
             ? g_strndup (thread, space - thread)
             : NULL;
}

static Sampler *
ensure_sampler (Reader *reader)
{
  const char *label = *get_cell (reader, COLUMN_LABEL) != '\0' ? get_cell (reader, COLUMN_LABEL) : "-";
  g_autoptr (TareIdentity) identity = tare_identify (label, strlen (label));
  g_autofree char *group = get_thread_group (get_cell (reader, COLUMN_THREAD));
  gboolean is_transaction = g_str_has_prefix (get_cell (reader, COLUMN_MESSAGE), TRANSACTION_MESSAGE);

  tare_identity_set (identity, "group", group);
  tare_identity_set (identity, "kind", is_transaction ? "transaction" : "request");

  const char *name = tare_result_set_name_benchmark (reader->set, identity, NULL, NULL);
  Sampler *sampler = g_hash_table_lookup (reader->samplers, name);
  double factor;

  if (sampler == NULL)
    {
      sampler = g_new0 (Sampler, 1);
      sampler->name = name;
      sampler->times = tare_metric_ensure_series (&figures[0].metric, reader->set, name, &factor);
      g_hash_table_insert (reader->samplers, (gpointer) name, sampler);
    }
  return sampler;
}

static void
count_failure (const Reader *reader, Sampler *sampler)
{
  if (sampler->n_failed++ > 0)
    return;
  if (*get_cell (reader, COLUMN_FAILURE) != '\0')
    sampler->failure = g_strdup (get_cell (reader, COLUMN_FAILURE));
  else
    sampler->failure =
        g_strstrip (g_strjoin (" ", get_cell (reader, COLUMN_CODE), get_cell (reader, COLUMN_MESSAGE), NULL));
}

/* A row that stands for several samples holds their sums. */
static gboolean
add_figures (Reader *reader, const Sampler *sampler, GError **error)
{
  double count;

  if (!tare_table_read_number (reader->table, reader->columns[COLUMN_COUNT], &count, error))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    {
      int column = reader->columns[figures[i].column];
      double value, factor;

      if (column < 0)
        continue;
      if (!tare_table_read_number (reader->table, column, &value, error))
        return FALSE;

      TareSeries *series =
          tare_metric_ensure_series (&figures[i].metric, reader->set, sampler->name, &factor);

      if (tare_unit_is_time (series->unit))
        series->resolution = MILLISECOND;
      tare_run_add_sample (tare_series_ensure_run (series), value * factor / fmax (count, 1));
      reader->n_samples++;
    }
  return TRUE;
}

static gboolean
read_row (Reader *reader, GError **error)
{
  const char *success = reader->columns[COLUMN_SUCCESS] >= 0 ? get_cell (reader, COLUMN_SUCCESS) : "true";

  /* JMeter buffers its output, so a file that is still being written ends anywhere. */
  if (tare_table_is_unterminated (reader->table)
      && (tare_table_count_cells (reader->table) < tare_table_count_columns (reader->table)
          || !is_flag (success)))
    {
      tare_result_set_add_caveat (reader->set, N_ ("The last row is cut short, and is left out."), "");
      return TRUE;
    }
  if (*success == '\0'
      && (is_total (tare_table_get_cell (reader->table, 0)) || is_total (get_cell (reader, COLUMN_LABEL))))
    {
      tare_result_set_add_caveat (reader->set, N_ ("A row of totals is left out."), "");
      return TRUE;
    }
  if (!is_flag (success))
    return tare_input_damaged (
        reader->input, error, tare_table_get_line (reader->table),
        _ ("The “success” of this row is neither true nor false. Use the file as JMeter wrote it."));

  Sampler *sampler = ensure_sampler (reader);

  sampler->n_rows++;
  if (g_ascii_strcasecmp (success, "false") == 0)
    count_failure (reader, sampler);
  else if (!add_figures (reader, sampler, error))
    return FALSE;
  return tare_input_check (reader->input, reader->set, error)
         && tare_input_check_counts (reader->input, 0, 0, reader->n_samples, error);
}

/* Redirects and embedded resources are numbered from 0 after their request, whose time includes theirs. */
static gboolean
is_sub_result (GHashTable *labels, const char *label)
{
  const char *dash = strrchr (label, '-');

  if (dash == NULL || !is_whole_number (dash + 1))
    return FALSE;

  g_autofree char *parent = g_strndup (label, dash - label);
  g_autofree char *first = g_strconcat (parent, "-0", NULL);

  return g_hash_table_contains (labels, parent) && g_hash_table_contains (labels, first);
}

static void
finish_samplers (const Reader *reader)
{
  g_autoptr (GHashTable) labels = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_series = reader->set->series->len;

  for (guint i = 0; i < n_series; i++)
    g_hash_table_add (labels, tare_result_set_get_series (reader->set, i)->identity->plain_name);
  for (guint i = 0; i < n_series; i++)
    {
      TareSeries *series = g_ptr_array_index (reader->set->series, i);
      const Sampler *sampler = g_hash_table_lookup (reader->samplers, series->name);

      if (series != sampler->times)
        continue;
      if (is_sub_result (labels, series->identity->plain_name))
        series->flags |= TARE_SERIES_EXTRA;
      if (sampler->n_failed > 0)
        tare_report_failed_attempts (reader->set, series, sampler->failure);
      if (reader->columns[COLUMN_SUCCESS] >= 0)
        tare_metric_add_value (&failed_metric, reader->set, sampler->name,
                               100.0 * (double) sampler->n_failed / (double) sampler->n_rows);
    }
}

static gboolean
read_results (TareInput *input, GError **error)
{
  if (tare_xml_has_root (input->text, "testResults"))
    return tare_input_fail (input, error, TARE_ERROR_NO_RESULTS, 0,
                            _ ("These are JMeter’s results as XML. Have it write CSV, with “%s”."),
                            "-Jjmeter.save.saveservice.output_format=csv");
  if (is_report (input))
    return tare_refuse_summary (input, "JMeter", "jmeter -n -t PLAN -l FILE", error);

  char delimiter = find_bare_delimiter (input);
  g_autoptr (GHashTable) samplers = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_sampler);
  g_autoptr (TareTable) table =
      delimiter != '\0'
          ? tare_table_new (input->text, input->length, input->path, delimiter, '.')
          : tare_require_table (input, (const char *const[]){ "elapsed", "label", NULL }, error);
  Reader reader = { input, tare_input_get_set (input, NULL), table, .samplers = samplers };

  if (table == NULL)
    return FALSE;
  for (int i = 0; i < N_COLUMNS; i++)
    reader.columns[i] =
        delimiter != '\0' && i <= COLUMN_SUCCESS ? i : tare_table_find_column (table, headers[i]);

  while (tare_table_next_row (table))
    {
      double seconds =
          reader.set->date == 0 ? tare_number_parse (get_cell (&reader, COLUMN_TIME_STAMP)) / 1000 : 0;

      if (seconds > 1e9 && seconds < 1e10)
        reader.set->date = (gint64) seconds;
      if (!read_row (&reader, error))
        return FALSE;
    }
  finish_samplers (&reader);
  tare_describe_harness (reader.set, "JMeter", NULL, NULL);
  return TRUE;
}

const TareFormat tare_format_jmeter = { "jmeter", N_ ("JMeter CSV"), TARE_SYNTAX_TEXT, recognise,
                                        read_results };
