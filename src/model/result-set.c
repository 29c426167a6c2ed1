/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/result-set.h"

#include <math.h>

#include "model/naming.h"

/* More would bury the results, and the check for repeats is linear. */
#define MAX_CAVEATS 50

static guint
hash_series (gconstpointer data)
{
  const TareSeries *series = data;

  return g_str_hash (series->name) * 31 + g_str_hash (series->metric);
}

static gboolean
is_same_series (gconstpointer first, gconstpointer second)
{
  const TareSeries *a = first, *b = second;

  return g_str_equal (a->name, b->name) && g_str_equal (a->metric, b->metric);
}

TareResultSet *
tare_result_set_new (void)
{
  TareResultSet *set = g_atomic_rc_box_new0 (TareResultSet);

  set->environment = tare_environment_new ();
  set->series = g_ptr_array_new_with_free_func ((GDestroyNotify) tare_series_free);
  set->caveats = g_ptr_array_new_with_free_func ((GDestroyNotify) tare_caveat_free);
  set->index = g_hash_table_new (hash_series, is_same_series);
  return set;
}

TareResultSet *
tare_result_set_copy_description (const TareResultSet *set)
{
  TareResultSet *copy = tare_result_set_new ();

  copy->label = g_strdup (set->label);
  copy->build = g_strdup (set->build);
  copy->origin = g_strdup (set->origin);
  copy->format = g_strdup (set->format);
  copy->date = set->date;
  copy->samples_flag = g_strdup (set->samples_flag);
  tare_environment_complete (copy->environment, set->environment);
  tare_result_set_add_caveats (copy, set);
  return copy;
}

TareResultSet *
tare_result_set_share_series (const TareResultSet *set)
{
  TareResultSet *copy = tare_result_set_copy_description (set);

  g_ptr_array_unref (copy->series);
  g_hash_table_unref (copy->index);
  copy->series = g_ptr_array_ref (set->series);
  copy->index = g_hash_table_ref (set->index);
  copy->profiles = set->profiles != NULL ? g_ptr_array_ref (set->profiles) : NULL;
  return copy;
}

TareResultSet *
tare_result_set_ref (const TareResultSet *set)
{
  return g_atomic_rc_box_acquire ((TareResultSet *) set);
}

static void
clear_set (gpointer data)
{
  TareResultSet *set = data;

  g_free (set->label);
  g_free (set->build);
  g_free (set->origin);
  g_free (set->format);
  g_free (set->samples_flag);
  tare_environment_free (set->environment);
  g_hash_table_unref (set->index);
  g_clear_pointer (&set->naming, tare_naming_free);
  g_ptr_array_unref (set->series);
  g_ptr_array_unref (set->caveats);
  g_clear_pointer (&set->recordings, g_ptr_array_unref);
  g_clear_pointer (&set->profiles, g_ptr_array_unref);
  g_clear_pointer (&set->baseline_origin, tare_baseline_origin_unref);
}

void
tare_result_set_unref (TareResultSet *set)
{
  g_atomic_rc_box_release_full (set, clear_set);
}

GPtrArray *
tare_result_set_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) tare_result_set_unref);
}

void
tare_result_set_set_label (TareResultSet *set, const char *label)
{
  g_autofree char *old_label = set->label;

  set->label = g_strdup (label);
}

void
tare_result_set_take_series (TareResultSet *set, TareSeries *series)
{
  g_assert (!g_hash_table_contains (set->index, series));

  if (set->naming != NULL)
    tare_naming_identify (set->naming, series);
  g_ptr_array_add (set->series, series);
  g_hash_table_add (set->index, series);
}

TareSeries *
tare_result_set_ensure_series (TareResultSet *set, const char *name, const char *metric, const char *unit,
                               TareBetter better, double *factor)
{
  TareSeries *series = tare_result_set_find_series (set, name, metric);
  const char *held_unit = tare_unit_normalize (unit, factor);

  if (series == NULL)
    {
      series = tare_series_new (name, metric, held_unit, better);
      tare_result_set_take_series (set, series);
    }
  else if (!g_str_equal (held_unit, series->unit) && !tare_unit_find_factor (unit, series->unit, factor))
    *factor = NAN;
  return series;
}

TareSeries *
tare_result_set_find_series (const TareResultSet *set, const char *name, const char *metric)
{
  const TareSeries key = { .name = (char *) name, .metric = (char *) metric };

  return g_hash_table_lookup (set->index, &key);
}

void
tare_result_set_take_profile (TareResultSet *set, GBytes *profile)
{
  if (set->profiles == NULL)
    set->profiles = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_ptr_array_add (set->profiles, profile);
}

gboolean
tare_result_set_has_caveat (const TareResultSet *set, const char *sentence, const char *detail)
{
  for (guint i = 0; i < set->caveats->len; i++)
    {
      const TareCaveat *known = g_ptr_array_index (set->caveats, i);

      if (g_str_equal (known->sentence, sentence)
          && g_str_equal (known->detail, detail != NULL ? detail : ""))
        return TRUE;
    }
  return FALSE;
}

void
tare_result_set_add_caveat (TareResultSet *set, const char *sentence, const char *detail)
{
  if (set->caveats->len < MAX_CAVEATS && !tare_result_set_has_caveat (set, sentence, detail))
    g_ptr_array_add (set->caveats, tare_caveat_new (sentence, detail));
}

void
tare_result_set_add_caveats (TareResultSet *set, const TareResultSet *other)
{
  for (guint i = 0; i < other->caveats->len; i++)
    {
      const TareCaveat *caveat = g_ptr_array_index (other->caveats, i);

      tare_result_set_add_caveat (set, caveat->sentence, caveat->detail);
    }
}

const char *
tare_result_set_get_incidental_name (const TareResultSet *set)
{
  const char *name = NULL;

  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);

      if (!(series->flags & TARE_SERIES_INCIDENTAL_NAME)
          || (name != NULL && !g_str_equal (name, series->name)))
        return NULL;
      name = series->name;
    }
  return name;
}

guint
tare_result_set_count_runs (const TareResultSet *set)
{
  guint most = 0;

  for (guint i = 0; i < set->series->len; i++)
    most = MAX (most, tare_result_set_get_series (set, i)->runs->len);
  return most;
}

gsize
tare_result_set_count_samples (const TareResultSet *set)
{
  gsize count = 0;

  for (guint i = 0; i < set->series->len; i++)
    count += tare_series_count_samples (tare_result_set_get_series (set, i));
  return count;
}

gboolean
tare_result_set_is_synthetic (const TareResultSet *set)
{
  for (guint i = 0; i < set->series->len; i++)
    if (tare_result_set_get_series (set, i)->flags & TARE_SERIES_SYNTHETIC)
      return TRUE;
  return FALSE;
}
