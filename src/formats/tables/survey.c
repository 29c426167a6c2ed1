/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/tables/survey.h"

#include <math.h>
#include <string.h>

#define MAX_ROWS 50000 /* its square fits a guint */
#define MAX_CELLS 500000
#define FEW_VALUES 16

/* Sorts rows into classes that are numbered from 0 in the order met. */
typedef struct
{
  GArray *classes; /* guint, by row */
  guint n_classes;
} Partition;

/* The rows by what they hold in one column, and what all of its different values have in common. */
typedef struct
{
  Partition rows;
  GHashTable *classes; /* text to its class, plus 1 */
  GArray *numbers;     /* double, by class; NAN where it is none */
  gboolean has_text;
  gboolean has_digits;
  gboolean has_statistics;
  gboolean has_stamps; /* hashes, paths and names of runs */
  gboolean has_dates;
  gboolean has_fractions;
  gboolean has_odd_numbers;
  double min;
  double max;
} Values;

struct TareSurvey
{
  GArray *spares;
  Values benchmarks;
  Values runs;
  Values *columns; /* by spare */
};

/* How a column lies across the benchmarks that are told apart so far. */
typedef struct
{
  gboolean varies;
  gboolean repeats;
  gboolean is_few;
  gboolean is_shared; /* several benchmarks have the same values */
  gboolean ascends;
  gboolean describes_runs; /* each run has a value of its own */
} Pattern;

static Values
new_values (void)
{
  return (Values){
    .rows.classes = g_array_new (FALSE, FALSE, sizeof (guint)),
    .classes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .numbers = g_array_new (FALSE, FALSE, sizeof (double)),
    .min = INFINITY,
    .max = -INFINITY,
  };
}

static void
clear_partition (Partition *partition)
{
  g_array_unref (partition->classes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Partition, clear_partition)

static void
clear_values (Values *values)
{
  clear_partition (&values->rows);
  g_hash_table_unref (values->classes);
  g_array_unref (values->numbers);
}

TareSurvey *
tare_survey_new (GArray *spares)
{
  TareSurvey *survey = g_new (TareSurvey, 1);

  *survey = (TareSurvey){ spares, new_values (), new_values (), g_new (Values, spares->len) };
  for (guint i = 0; i < spares->len; i++)
    survey->columns[i] = new_values ();
  return survey;
}

void
tare_survey_free (TareSurvey *survey)
{
  for (guint i = 0; i < survey->spares->len; i++)
    clear_values (&survey->columns[i]);
  clear_values (&survey->benchmarks);
  clear_values (&survey->runs);
  g_free (survey->columns);
  g_free (survey);
}

/* Such as people choose: 0.75, 3, 250, 4096. */
static gboolean
is_round (double number)
{
  int exponent;

  if (!isfinite (number))
    return FALSE;
  if (frexp (number, &exponent) == 0.5)
    return TRUE;
  if (number < 1)
    return fabs (100 * number - round (100 * number)) < 1e-9;
  while (number >= 100)
    number /= 10;
  return number == floor (number);
}

static gboolean
is_date (const char *text)
{
  gsize n_digits = strspn (text, G_CSET_DIGITS);

  return n_digits > 0 && text[n_digits] != '\0' && strchr ("-/:", text[n_digits]) != NULL
         && strchr (text + n_digits + 1, text[n_digits]) != NULL && strlen (text) >= 8;
}

static void
describe_value (Values *values, const char *text)
{
  gboolean has_digits = strpbrk (text, G_CSET_DIGITS) != NULL;
  TareCell cell;

  tare_cell_parse (text, '\0', &cell);
  if (cell.kind == TARE_CELL_AMBIGUOUS)
    tare_cell_parse (text, '.', &cell);
  g_array_append_val (values->numbers, cell.value);
  values->has_digits |= has_digits;
  values->has_dates |= is_date (text);
  if (cell.kind == TARE_CELL_TEXT)
    {
      TareStatisticKind statistic = tare_text_get_statistic (text);

      values->has_text = TRUE;
      values->has_statistics |= statistic == TARE_STATISTIC_CENTRE || statistic == TARE_STATISTIC_SPREAD;
      values->has_stamps |=
          *text == '/'
          || (has_digits
              && (strspn (text, G_CSET_DIGITS "abcdef") >= 7 || g_ascii_strncasecmp (text, "run", 3) == 0));
    }
  else if (cell.kind == TARE_CELL_NUMBER)
    {
      values->has_fractions |= cell.value != floor (cell.value);
      values->has_odd_numbers |= !is_round (cell.value);
      values->min = MIN (values->min, cell.value);
      values->max = MAX (values->max, cell.value);
    }
}

/* Returns whether @text is new. */
static gboolean
add_value (Values *values, const char *text)
{
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (values->classes, text));
  guint class = number > 0 ? number - 1 : values->rows.n_classes++;

  if (number == 0)
    g_hash_table_insert (values->classes, g_strdup (text), GUINT_TO_POINTER (class + 1));
  g_array_append_val (values->rows.classes, class);
  return number == 0;
}

gboolean
tare_survey_add_row (TareSurvey *survey, const TareTable *table, const char *benchmark, const char *run)
{
  add_value (&survey->benchmarks, benchmark);
  add_value (&survey->runs, run);
  for (guint i = 0; i < survey->spares->len; i++)
    {
      const char *cell = tare_table_get_cell (table, g_array_index (survey->spares, TareSpare, i).column);

      if (add_value (&survey->columns[i], cell))
        describe_value (&survey->columns[i], cell);
    }

  gsize n_rows = survey->runs.rows.classes->len;

  return n_rows < MAX_ROWS && n_rows * survey->spares->len < MAX_CELLS;
}

static guint
get_class (const Partition *partition, guint row)
{
  return g_array_index (partition->classes, guint, row);
}

/* Rows share a class of the result where they share one in both @a and @b. */
static Partition
cross (const Partition *a, const Partition *b)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  Partition result = { g_array_sized_new (FALSE, FALSE, sizeof (guint), a->classes->len) };

  for (guint row = 0; row < a->classes->len; row++)
    {
      gpointer key = GUINT_TO_POINTER (get_class (a, row) * b->n_classes + get_class (b, row));
      guint number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, key));
      guint class = number > 0 ? number - 1 : result.n_classes++;

      g_hash_table_insert (numbers, key, GUINT_TO_POINTER (class + 1));
      g_array_append_val (result.classes, class);
    }
  return result;
}

static gboolean
ascends (const Partition *benchmarks, const Values *values)
{
  g_autofree double *last = g_new0 (double, benchmarks->n_classes);

  for (guint row = 0; row < benchmarks->classes->len; row++)
    {
      double number = g_array_index (values->numbers, double, get_class (&values->rows, row));

      if (!(number > last[get_class (benchmarks, row)]))
        return FALSE;
      last[get_class (benchmarks, row)] = number;
    }
  return TRUE;
}

static Pattern
find_pattern (const TareSurvey *survey, const Values *values)
{
  const Partition *benchmarks = &survey->benchmarks.rows;
  g_auto (Partition) variants = cross (benchmarks, &values->rows);
  g_auto (Partition) runs = cross (benchmarks, &survey->runs.rows);
  g_auto (Partition) both = cross (&runs, &values->rows);

  return (Pattern){
    .varies = variants.n_classes > benchmarks->n_classes,
    .repeats = 2 * variants.n_classes <= benchmarks->classes->len,
    .is_few = variants.n_classes <= FEW_VALUES * benchmarks->n_classes,
    .is_shared = 2 * values->rows.n_classes <= variants.n_classes,
    .ascends = ascends (benchmarks, values),
    .describes_runs = both.n_classes == runs.n_classes && both.n_classes == variants.n_classes,
  };
}

/* 1, 2, 3… may number the repetitions of what other columns tell apart. */
static gboolean
is_counting (const Values *values)
{
  return !values->has_text && !values->has_fractions && values->min <= 1
         && values->max - values->min + 1 == values->rows.n_classes;
}

/* Whether the numbers look chosen, rather than measured with some jitter. */
static gboolean
is_sweep (const Values *values, const Pattern *pattern)
{
  return !values->has_fractions && values->max >= 1.5 * values->min
         && (!values->has_odd_numbers || (pattern->repeats && pattern->is_few));
}

/* A column that would be read as values has to give better reasons than one that would be ignored. */
static gboolean
are_values_a_parameter (TareTopic topic, const Values *values, const Pattern *pattern)
{
  if (topic == TARE_TOPIC_DECLARED)
    return TRUE;
  return pattern->varies && is_sweep (values, pattern)
         && (topic != TARE_TOPIC_UNKNOWN || (pattern->repeats && pattern->is_few));
}

static gboolean
is_parameter (TareTopic topic, const Values *values, const Pattern *pattern, gboolean is_partial)
{
  gboolean is_words = values->has_text && !values->has_digits;

  if (topic == TARE_TOPIC_DECLARED || topic == TARE_TOPIC_SETTING)
    return TRUE;
  /* A count may be a setting too, but then it spans orders of magnitude. */
  if (topic == TARE_TOPIC_OUTCOME)
    return pattern->varies && pattern->repeats && pattern->is_few && !values->has_odd_numbers
           && values->min >= 1 && values->max >= 10 * values->min && !is_counting (values);

  /* Another file may hold another value. But what changes from run to run must not part a folder's runs. */
  if (!pattern->varies)
    return topic != TARE_TOPIC_CIRCUMSTANCE && !is_partial
           && (values->has_text ? !values->has_stamps : pattern->repeats);
  if (topic == TARE_TOPIC_AMOUNT && (values->has_text || is_sweep (values, pattern)))
    return TRUE;
  if (topic != TARE_TOPIC_CIRCUMSTANCE && is_words && pattern->is_few)
    return TRUE;
  if (pattern->repeats)
    return !pattern->describes_runs && (pattern->is_few || values->has_text || !values->has_odd_numbers);
  if (topic == TARE_TOPIC_CIRCUMSTANCE || is_counting (values) || pattern->describes_runs)
    return FALSE;
  if (pattern->is_shared && pattern->is_few && !values->has_stamps && !values->has_odd_numbers)
    return TRUE;
  return pattern->ascends && is_sweep (values, pattern);
}

static TareSpareUse
choose_use (const TareSurvey *survey, const TareSpare *spare, const Values *values, gboolean is_partial)
{
  Pattern pattern = find_pattern (survey, values);
  gboolean is_chosen = spare->topic == TARE_TOPIC_DECLARED || spare->topic == TARE_TOPIC_SETTING;

  if (spare->use != TARE_SPARE_POOLED)
    return are_values_a_parameter (spare->topic, values, &pattern) ? TARE_SPARE_PARAMETER : spare->use;
  if (!is_chosen && !is_partial && values->has_text && pattern.varies
      && (values->has_statistics || spare->topic == TARE_TOPIC_METRIC))
    return TARE_SPARE_METRIC;
  if (!is_chosen && (values->has_dates || spare->topic == TARE_TOPIC_COUNTER))
    return TARE_SPARE_IGNORED;
  return is_parameter (spare->topic, values, &pattern, is_partial) ? TARE_SPARE_PARAMETER : TARE_SPARE_POOLED;
}

/* Each column is judged among the benchmarks that those before it have told apart, the likeliest first. */
static int
get_turn (const TareSpare *spare, const Values *values)
{
  if (spare->topic == TARE_TOPIC_DECLARED || spare->topic == TARE_TOPIC_SETTING)
    return 0;
  if (spare->topic == TARE_TOPIC_CIRCUMSTANCE || is_counting (values))
    return 3;
  return values->has_text || spare->topic == TARE_TOPIC_AMOUNT ? 1 : 2;
}

gboolean
tare_survey_decide (TareSurvey *survey, gboolean is_partial)
{
  gboolean has_variants = FALSE;

  for (int turn = 0; turn <= 3; turn++)
    for (guint i = 0; i < survey->spares->len; i++)
      {
        TareSpare *spare = &g_array_index (survey->spares, TareSpare, i);
        const Values *values = &survey->columns[i];

        if (get_turn (spare, values) != turn)
          continue;
        spare->use = choose_use (survey, spare, values, is_partial);
        has_variants |= spare->use == TARE_SPARE_PARAMETER && values->rows.n_classes > 1;
        if (spare->use == TARE_SPARE_PARAMETER || spare->use == TARE_SPARE_METRIC)
          {
            g_auto (Partition) coarser = survey->benchmarks.rows;

            survey->benchmarks.rows = cross (&coarser, &values->rows);
          }
      }
  return has_variants;
}
