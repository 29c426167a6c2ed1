/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/reading-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/decode/limits.h"

/* Headers are looked for in this much of a text, so that recognising a huge file stays quick. */
#define HEAD_LENGTH (1024 * 1024)
#define HEAD_LINES 1000 /* that are not empty */

static char *
get_stem (const char *path)
{
  char *stem = g_filename_display_basename (path);

  if (g_str_has_suffix (stem, ".gz") && strlen (stem) > strlen (".gz"))
    stem[strlen (stem) - strlen (".gz")] = '\0';

  char *dot = strrchr (stem, '.');

  /* "v1.2" has no extension. */
  if (dot != NULL && dot != stem && g_ascii_isalpha (dot[1]))
    *dot = '\0';
  return stem;
}

TareInput
tare_input_begin (const char *path, const TareReadContext *context)
{
  return (TareInput){
    .path = path,
    .stem = get_stem (path),
    .options = context->options,
    .cancellable = context->cancellable,
    .text = "",
    .reading = tare_reading_new (),
    .head_letters = g_string_new (NULL),
    .builds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
}

void
tare_input_clear (TareInput *input)
{
  g_free ((char *) input->stem);
  g_clear_pointer (&input->reading, tare_reading_free);
  g_hash_table_unref (input->builds);
  g_string_free (input->head_letters, TRUE);
}

TareResultSet *
tare_input_get_set (TareInput *input, const char *build)
{
  const char *key = build != NULL ? build : "";
  TareResultSet *set = g_hash_table_lookup (input->builds, key);

  if (set == NULL)
    {
      set = tare_result_set_new ();
      set->build = *key != '\0' ? g_strdup (key) : NULL;
      g_ptr_array_add (input->reading->sets, set);
      g_hash_table_insert (input->builds, g_strdup (key), set);
    }
  return set;
}

void
tare_input_add_caveat (const TareInput *input, const char *sentence, const GString *list)
{
  for (guint i = 0; i < input->reading->sets->len && list->len > 0; i++)
    tare_result_set_add_caveat (tare_reading_get_set (input->reading, i), sentence, list->str);
}

void
tare_input_set_batch (TareInput *input, const char *id, const char *digest)
{
  g_free (input->reading->batch_id);
  g_free (input->reading->batch_digest);
  input->reading->batch_id = g_strdup (id);
  input->reading->batch_digest = g_strdup (digest);
}

static char *
copy_first_lines (const TareInput *input)
{
  TareLines lines = tare_lines_begin (input->text, MIN (input->length, HEAD_LENGTH));

  for (guint count = 0; count < HEAD_LINES && tare_lines_next (&lines);)
    count += lines.end > lines.start;
  return g_strndup (input->text, lines.next - input->text);
}

TareTable *
tare_input_open_head (const TareInput *input, char delimiter)
{
  gsize length = MIN (input->length, HEAD_LENGTH);
  const char *last_break = length < input->length ? memrchr (input->text, '\n', length) : NULL;

  if (length < input->length)
    length = last_break != NULL ? (gsize) (last_break - input->text) : 0;
  return tare_table_new (input->text, length, input->path, delimiter, input->options->decimal_mark);
}

/* A dozen formats look for their header, so the letters of the first lines are gathered once to rule most of
 * them out. */
static gboolean
may_have_header (const TareInput *input, const char *column)
{
  g_autoptr (GString) wanted = g_string_new (NULL);

  if (input->head_letters->len == 0)
    {
      g_autofree char *head = copy_first_lines (input);

      tare_text_append_letters (g_string_append_c (input->head_letters, ' '), head);
    }
  tare_text_append_letters (wanted, column);
  return strstr (input->head_letters->str, wanted->str) != NULL;
}

TareTable *
tare_input_open_table (const TareInput *input, const char *const *columns)
{
  const char chosen[] = { input->options->delimiter, '\0' };
  const char *delimiters = *chosen != '\0' ? chosen : TARE_TABLE_DELIMITERS;

  for (const char *const *column = columns; *column != NULL; column++)
    if (!may_have_header (input, *column))
      return NULL;
  for (const char *delimiter = delimiters; *delimiter != '\0'; delimiter++)
    {
      g_autoptr (TareTable) head = tare_input_open_head (input, *delimiter);

      if (tare_table_seek_header (head, columns))
        {
          TareTable *table = tare_table_new (input->text, input->length, input->path, *delimiter,
                                             input->options->decimal_mark);

          tare_table_seek_header (table, columns);
          return table;
        }
    }
  return NULL;
}

gboolean
tare_input_has_header (const TareInput *input, const char *const *columns)
{
  g_autoptr (TareTable) table = tare_input_open_table (input, columns);

  return table != NULL;
}

gboolean
tare_input_has_chosen_column (const TareInput *input)
{
  return input->options->column != NULL || input->options->name_column != NULL;
}

TareJsonDocument *
tare_input_load_json (const TareInput *input, const char *path, GError **error)
{
  gsize length;

  /* Opening a FIFO would wait for ever. */
  if (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    {
      tare_fail_at (error, TARE_ERROR_DAMAGED, path, 0,
                    _ ("This is not a regular file. Run the benchmark again."));
      return NULL;
    }

  g_autofree char *text = tare_load_text (path, &length, input->cancellable, error);

  return text != NULL ? tare_json_parse (text, path, 1, NULL, error) : NULL;
}

gboolean
tare_input_check_counts (const TareInput *input, gsize n_series, gsize n_runs, gsize n_samples,
                         GError **error)
{
  const struct
  {
    gsize count;
    int limit;
    const char *message;
  } limits[] = {
    { input->reading->sets->len, TARE_MAX_BUILDS, N_ ("It holds too many builds.") },
    { n_series, TARE_MAX_SERIES, N_ ("It holds too many series.") },
    { n_runs, TARE_MAX_RUNS, N_ ("It holds too many runs.") },
    { n_samples, TARE_MAX_SAMPLES, N_ ("It holds too many samples.") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (limits); i++)
    if (limits[i].count > (gsize) limits[i].limit)
      /* Translators: %s is a sentence such as "It holds too many runs." */
      return tare_input_fail (input, error, TARE_ERROR_LIMIT, 0,
                              _ ("%s The limit is %d. Split the results into several files."),
                              gettext (limits[i].message), limits[i].limit);
  return !g_cancellable_set_error_if_cancelled (input->cancellable, error);
}

static gboolean
check_name (const TareInput *input, const char *name, GError **error)
{
  if (name == NULL || strnlen (name, TARE_MAX_NAME_LENGTH + 1) <= TARE_MAX_NAME_LENGTH)
    return TRUE;

  g_autofree char *excerpt = tare_excerpt (name);

  return tare_input_fail (input, error, TARE_ERROR_LIMIT, 0,
                          _ ("The name “%s” is longer than the limit of %d bytes. Shorten it."), excerpt,
                          TARE_MAX_NAME_LENGTH);
}

gboolean
tare_input_check_names (const TareInput *input, const TareSeries *series, GError **error)
{
  return check_name (input, series->name, error) && check_name (input, series->metric, error)
         && check_name (input, series->unit, error);
}

gboolean
tare_input_check (const TareInput *input, const TareResultSet *set, GError **error)
{
  const TareSeries *last =
      set->series->len > 0 ? tare_result_set_get_series (set, set->series->len - 1) : NULL;

  return tare_input_check_counts (input, set->series->len, last != NULL ? last->runs->len : 0, 0, error)
         && (last == NULL || tare_input_check_names (input, last, error));
}

static gboolean
check_limits (const TareInput *input, GError **error)
{
  gsize n_series = 0, n_runs = 0, n_samples = 0;

  for (guint i = 0; i < input->reading->sets->len; i++)
    {
      const TareResultSet *set = tare_reading_get_set (input->reading, i);

      if (!check_name (input, set->build, error))
        return FALSE;
      for (guint j = 0; j < set->series->len; j++)
        {
          const TareSeries *series = tare_result_set_get_series (set, j);

          if (!tare_input_check_names (input, series, error))
            return FALSE;
          n_series++;
          n_runs += series->runs->len;
          n_samples += tare_series_count_samples (series);
        }
    }
  return tare_input_check_counts (input, n_series, n_runs, n_samples, error);
}

static gboolean
has_results (const TareResultSet *set)
{
  for (guint i = 0; i < set->series->len; i++)
    if (tare_result_set_get_series (set, i)->failure != NULL
        || tare_result_set_get_series (set, i)->skip_reason != NULL
        || tare_series_has_values (tare_result_set_get_series (set, i)))
      return TRUE;
  return FALSE;
}

TareReading *
tare_input_finish (TareInput *input, const TareFormat *format, GError **error)
{
  GPtrArray *sets = input->reading->sets;
  gboolean any_results = FALSE;

  for (guint i = 0; i < sets->len; i++)
    tare_result_set_settle_names (g_ptr_array_index (sets, i));
  if (!check_limits (input, error))
    return NULL;
  for (guint i = sets->len; i-- > 0;)
    {
      TareResultSet *set = g_ptr_array_index (sets, i);

      any_results = any_results || has_results (set);
      if (set->format == NULL)
        set->format = g_strdup (format->id);
      if (set->series->len == 0)
        g_ptr_array_remove_index (sets, i);
    }
  if (!any_results)
    {
      tare_input_fail (
          input, error, TARE_ERROR_NO_RESULTS, 0,
          _ ("It holds no results when read as “%s”. Check that the benchmarks ran to their end."),
          gettext (format->title));
      return NULL;
    }
  input->reading->format = format->id;
  tare_reading_name_sets (input->reading, input->path);
  return g_steal_pointer (&input->reading);
}
