/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/checklist.h"

#include "model/counterparts.h"

#define MOST_NAMES 3

static guint
list_names (const TareSeries *series, const char *names[MOST_NAMES])
{
  guint n = 0;

  names[n++] = series->name;
  if (series->identity != NULL && !g_str_equal (series->name, series->identity->plain_name))
    names[n++] = series->identity->plain_name;
  if (series->identity != NULL && series->identity->other_name != NULL)
    names[n++] = series->identity->other_name;
  return n;
}

static void
add_series (TareChecklist *checklist, const TareSeries *series, const char *name)
{
  if (tare_result_set_find_series (checklist->set, name, series->metric) != NULL)
    return;

  TareSeries *copy = tare_series_copy_description (series);
  const char *names[MOST_NAMES];

  tare_series_set_name (copy, name);
  tare_result_set_take_series (checklist->set, copy);
  for (guint i = list_names (copy, names); i-- > 0;)
    {
      if (!g_hash_table_contains (checklist->by_name, names[i]))
        g_hash_table_insert (checklist->by_name, (gpointer) names[i], g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (checklist->by_name, names[i]), copy);
    }
}

TareChecklist *
tare_checklist_new (const TareResultSet *set)
{
  TareChecklist *checklist = g_new (TareChecklist, 1);

  checklist->set = tare_result_set_new ();
  checklist->by_name =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; set != NULL && i < set->series->len; i++)
    add_series (checklist, tare_result_set_get_series (set, i), tare_result_set_get_series (set, i)->name);
  return checklist;
}

void
tare_checklist_free (TareChecklist *checklist)
{
  g_hash_table_unref (checklist->by_name);
  tare_result_set_unref (checklist->set);
  g_free (checklist);
}

static gboolean
has_benchmark (const TareChecklist *checklist, const char *name)
{
  const GPtrArray *holders = g_hash_table_lookup (checklist->by_name, name);

  for (guint i = 0; holders != NULL && i < holders->len; i++)
    if (g_str_equal (((TareSeries *) holders->pdata[i])->name, name))
      return TRUE;
  return FALSE;
}

/* Another benchmark may have the name. Names reach machine formats, so what is added is not translated. */
static char *
find_free_name (const TareChecklist *checklist, const char *wanted)
{
  GString *name = g_string_new (wanted);

  while (has_benchmark (checklist, name->str))
    g_string_append (name, " [baseline]");
  return g_string_free (name, FALSE);
}

void
tare_checklist_extend (TareChecklist *checklist, const TareResultSet *set)
{
  g_auto (TareChecklistMatch) match = tare_checklist_match (checklist, set);
  g_autoptr (GHashTable) new_names = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);

  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);
      const TareSeries *known = g_hash_table_lookup (match.benchmarks, series->name);

      if (known == NULL && !g_hash_table_contains (new_names, series->name))
        g_hash_table_insert (new_names, series->name, find_free_name (checklist, series->name));
      add_series (checklist, series,
                  known != NULL ? known->name : g_hash_table_lookup (new_names, series->name));
    }
}

/* Adds the series that answer to @name to a set that borrows them. */
static void
gather (const TareChecklist *checklist, const char *name, GHashTable *asked, TareResultSet *suspects)
{
  const GPtrArray *holders = g_hash_table_lookup (checklist->by_name, name);

  if (holders == NULL || !g_hash_table_add (asked, (gpointer) name))
    return;
  for (guint i = 0; i < holders->len; i++)
    {
      TareSeries *series = holders->pdata[i];

      if (tare_result_set_find_series (suspects, series->name, series->metric) == NULL)
        tare_result_set_take_series (suspects, series);
    }
}

static TareResultSet *
list_suspects (const TareChecklist *checklist, const TareResultSet *set)
{
  TareResultSet *suspects = tare_result_set_new ();
  g_autoptr (GHashTable) asked = g_hash_table_new (g_str_hash, g_str_equal);
  const char *names[MOST_NAMES];

  g_ptr_array_set_free_func (suspects->series, NULL);
  for (guint i = 0; i < set->series->len; i++)
    for (guint n = list_names (tare_result_set_get_series (set, i), names); n-- > 0;)
      gather (checklist, names[n], asked, suspects);
  for (guint i = 0; i < suspects->series->len; i++)
    if (tare_result_set_get_series (suspects, i)->identity != NULL)
      gather (checklist, tare_result_set_get_series (suspects, i)->identity->plain_name, asked, suspects);
  return suspects;
}

/* Counts the series of @set, such as "Parse [job=A]", whose benchmark goes by its plain name in @other. */
static guint
count_namesakes (const TareResultSet *set, const TareResultSet *other)
{
  guint count = 0;

  for (guint i = 0; i < set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (set, i);

      count += series->identity != NULL && !g_str_equal (series->name, series->identity->plain_name)
               && tare_result_set_find_series (other, series->identity->plain_name, series->metric) != NULL;
    }
  return count;
}

TareChecklistMatch
tare_checklist_match (const TareChecklist *checklist, const TareResultSet *set)
{
  if (tare_result_set_get_incidental_name (set) != NULL
      && tare_result_set_get_incidental_name (checklist->set) != NULL)
    {
      TareChecklistMatch match = { checklist, g_hash_table_new (g_str_hash, g_str_equal) };

      g_hash_table_insert (match.benchmarks, tare_result_set_get_series (set, 0)->name,
                           checklist->set->series->pdata[0]);
      return match;
    }

  g_autoptr (TareResultSet) suspects = list_suspects (checklist, set);

  if (suspects->series->len == 0)
    return (TareChecklistMatch){ checklist, g_hash_table_new (g_str_hash, g_str_equal) };
  return (TareChecklistMatch){ checklist, tare_result_set_find_counterparts (set, suspects),
                               count_namesakes (suspects, set) + count_namesakes (set, suspects) };
}

void
tare_checklist_match_clear (TareChecklistMatch *match)
{
  g_clear_pointer (&match->benchmarks, g_hash_table_unref);
}

const TareSeries *
tare_checklist_match_find (const TareChecklistMatch *match, const TareSeries *series)
{
  const TareSeries *benchmark = g_hash_table_lookup (match->benchmarks, series->name);

  return benchmark != NULL
             ? tare_result_set_find_series (match->checklist->set, benchmark->name, series->metric)
             : NULL;
}

void
tare_checklist_note_benchmarks (TareChecklist *checklist, const TareResultSet *names, GHashTable *benchmarks)
{
  tare_checklist_extend (checklist, names);

  g_auto (TareChecklistMatch) match = tare_checklist_match (checklist, names);

  for (guint i = 0; i < names->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (names, i);
      const TareSeries *known = tare_checklist_match_find (&match, series);

      if (known != NULL && series->failure == NULL)
        g_hash_table_add (benchmarks, known->name);
    }
}
