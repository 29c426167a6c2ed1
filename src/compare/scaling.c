/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/scaling.h"

#include <gsl/gsl_statistics_double.h>

#include "model/parameters.h"

#define LEAST_STEPS_FOR_GROWTH 3

/* Of the change with the order of the sizes. */
#define LEAST_CORRELATION 0.8

/* A row with one of its parameters left open. */
typedef struct
{
  const TareIdentity *identity;
  const char *metric;
  guint open;
  TareScaling scaling;
} Pattern;

static const TareParameter *
get_parameter (const TareIdentity *identity, guint index)
{
  return &g_array_index (identity->parameters, TareParameter, index);
}

static guint
hash_pattern (gconstpointer data)
{
  const Pattern *pattern = data;
  guint hash = g_str_hash (pattern->metric) + pattern->open;

  for (guint i = 0; i < pattern->identity->parameters->len; i++)
    if (i != pattern->open)
      hash = hash * 1000003 + g_str_hash (get_parameter (pattern->identity, i)->value);
  return hash;
}

static gboolean
is_same_pattern (gconstpointer first, gconstpointer second)
{
  const Pattern *a = first, *b = second;

  if (a->open != b->open || a->identity->parameters->len != b->identity->parameters->len
      || !g_str_equal (a->metric, b->metric))
    return FALSE;
  for (guint i = 0; i < a->identity->parameters->len; i++)
    if (!g_str_equal (get_parameter (a->identity, i)->key, get_parameter (b->identity, i)->key)
        || (i != a->open
            && !g_str_equal (get_parameter (a->identity, i)->value, get_parameter (b->identity, i)->value)))
      return FALSE;
  return TRUE;
}

static void
free_pattern (gpointer pattern)
{
  g_array_unref (((Pattern *) pattern)->scaling.steps);
  g_free (pattern);
}

static void
add_steps (TareComparison *comparison, GHashTable *patterns, const TareRow *row)
{
  const TareSeries *series = tare_row_get_series (row);

  if (series->identity == NULL || tare_identity_get (series->identity, TARE_PARAMETER_NAME) == NULL)
    return;
  for (guint i = 0; i < series->identity->parameters->len; i++)
    {
      const TareParameter *parameter = get_parameter (series->identity, i);
      TareScalingStep step = { row, parameter->value, tare_parameter_to_number (parameter->value) };

      if (isnan (step.size) || g_str_equal (parameter->key, TARE_PARAMETER_NAME))
        continue;

      Pattern wanted = { series->identity, tare_series_get_shared_metric (series), i, { parameter->key } };
      Pattern *pattern = g_hash_table_lookup (patterns, &wanted);

      if (pattern == NULL)
        {
          wanted.scaling.steps = g_array_new (FALSE, FALSE, sizeof (TareScalingStep));
          pattern = g_memdup2 (&wanted, sizeof wanted);
          g_hash_table_add (patterns, pattern);
          g_ptr_array_add (comparison->scalings, pattern);
        }
      if (pattern->scaling.steps->len == 0
          || g_str_equal (row->unit, g_array_index (pattern->scaling.steps, TareScalingStep, 0).row->unit))
        g_array_append_val (pattern->scaling.steps, step);
    }
}

static int
compare_steps (gconstpointer first, gconstpointer second)
{
  const TareScalingStep *a = first, *b = second;

  return (a->size > b->size) - (a->size < b->size);
}

static gboolean
is_likelier (const TareScaling *scaling, const TareScaling *other)
{
  int order = tare_parameter_is_size (scaling->key) - tare_parameter_is_size (other->key);

  return order != 0 ? order > 0 : scaling->steps->len > other->steps->len;
}

/* The logarithm of the change, turned so that the largest size's is positive. */
static double
get_extent (double change, const TareRow *largest)
{
  return largest->shown.change > 0 ? log1p (change) : -log1p (change);
}

static gboolean
rises_steadily (const TareScalingStep *steps, guint n_steps, const TareRow *largest)
{
  g_autofree double *places = g_new (double, n_steps), *extents = g_new (double, n_steps);

  for (guint i = 0; i < n_steps; i++)
    {
      places[i] = i;
      extents[i] = get_extent (steps[i].row->shown.change, largest);
    }
  return gsl_stats_correlation (places, 1, extents, 1, n_steps) >= LEAST_CORRELATION;
}

/* Of three changes that may all be luck, one order in six ascends. */
static gboolean
grows (const TareScalingStep *steps, guint n_steps)
{
  const TareRow *smallest = steps[0].row, *largest = steps[n_steps - 1].row;
  double margin = log1p (largest->settings->threshold);

  if (!tare_row_is_change (largest) || tare_row_is_open (smallest)
      || n_steps < LEAST_STEPS_FOR_GROWTH + (largest->certainty == TARE_CERTAINTY_POSSIBLE))
    return FALSE;

  /* Exact values have no interval. */
  double near = get_extent (largest->shown.change, largest),
         far = get_extent (smallest->shown.change, largest);

  near =
      fmin (near, fmin (get_extent (largest->shown.low, largest), get_extent (largest->shown.high, largest)));
  far = fmax (far,
              fmax (get_extent (smallest->shown.low, largest), get_extent (smallest->shown.high, largest)));
  return near > far
         && get_extent (largest->shown.change, largest) - get_extent (smallest->shown.change, largest)
                > margin
         && rises_steadily (steps, n_steps, largest);
}

static TareRow *
get_own_row (TareComparison *comparison, const TareScalingStep *step)
{
  return &comparison->rows[step->row - comparison->rows];
}

void
tare_comparison_find_scalings (TareComparison *comparison)
{
  g_autoptr (GHashTable) patterns = g_hash_table_new (hash_pattern, is_same_pattern);

  comparison->scalings = g_ptr_array_new_with_free_func (free_pattern);
  for (guint i = 0; i < comparison->n_rows; i++)
    add_steps (comparison, patterns, &comparison->rows[i]);

  for (guint i = 0; i < comparison->scalings->len; i++)
    {
      const TareScaling *scaling = &((Pattern *) comparison->scalings->pdata[i])->scaling;

      if (scaling->steps->len < 2)
        continue;
      g_array_sort (scaling->steps, compare_steps);
      for (guint k = 0; k < scaling->steps->len; k++)
        {
          TareRow *row = get_own_row (comparison, &g_array_index (scaling->steps, TareScalingStep, k));

          if (row->scaling == NULL || is_likelier (scaling, row->scaling))
            row->scaling = scaling;
        }
    }

  for (TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    {
      const TareScalingStep *steps =
          row->scaling != NULL ? (TareScalingStep *) row->scaling->steps->data : NULL;
      guint n_steps = steps != NULL ? row->scaling->steps->len : 0;

      if (n_steps > 0 && steps[n_steps - 1].row == row && grows (steps, n_steps))
        tare_notes_add (&row->notes, (TareNote){ TARE_NOTE_GROWS, .figures = { steps[0].row->shown.change },
                                                 .words = { row->scaling->key, steps[0].label,
                                                            steps[n_steps - 1].label } });
    }
}
