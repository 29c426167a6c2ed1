/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/harnesses/google-benchmark-rows.h"

#include <math.h>
#include <string.h>

#include "formats/decode/limits.h"
#include "formats/describe.h"

/* Nothing stops a program from registering one name twice. The indices tell such benchmarks apart within a
 * document, but shift when others are added or filtered out, so they are no part of an identity. */
typedef struct
{
  char *name;
  gsize family; /* from 1; 0 in files that state none */
  gsize instance;
  guint index;
  gboolean has_begun;
  gboolean has_mean;
} Benchmark;

typedef struct
{
  GPtrArray *benchmarks;
  GHashTable *current;      /* the benchmarks that further rows may belong to */
  GHashTable *legacy_names; /* of the rows that have no run_type */
} Sorter;

static void
free_benchmark (gpointer data)
{
  g_free (((Benchmark *) data)->name);
  g_free (data);
}

static guint
hash_benchmark (gconstpointer data)
{
  const Benchmark *benchmark = data;

  return g_str_hash (benchmark->name) + (guint) (benchmark->family * 1000003 + benchmark->instance);
}

static gboolean
is_same_benchmark (gconstpointer first, gconstpointer second)
{
  const Benchmark *a = first, *b = second;

  return a->family == b->family && a->instance == b->instance && g_str_equal (a->name, b->name);
}

static int
compare_registration (gconstpointer first, gconstpointer second)
{
  const Benchmark *a = *(Benchmark *const *) first, *b = *(Benchmark *const *) second;

  if (a->family != b->family)
    return a->family < b->family ? -1 : 1;
  return (a->instance > b->instance) - (a->instance < b->instance);
}

static gboolean
has_legacy_row (const Sorter *sorter, const char *name, gsize length, const char *statistic)
{
  g_autofree char *sibling = g_strdup_printf ("%.*s_%s", (int) length, name, statistic);

  return g_hash_table_contains (sorter->legacy_names, sibling);
}

/* Returns the statistic that ends @name, or NULL for a sample. Old files mark aggregates by the suffix alone,
 * which a benchmark such as "BM_median" may share; true aggregates come in groups. */
static const char *
find_statistic (const Sorter *sorter, const TareJson *json, const char *name)
{
  const char *type = tare_json_get_string (json, "run_type");
  const char *stated = tare_json_get_string (json, "aggregate_name");
  const char *mark = strrchr (name, '_');

  if (type != NULL && !g_str_equal (type, "aggregate"))
    return NULL;
  if (stated != NULL)
    return stated;
  if (type != NULL)
    return mark != NULL ? mark + 1 : "";
  if (mark == NULL)
    return NULL;

  gsize length = mark - name;

  if (g_str_equal (mark, "_BigO") || g_str_equal (mark, "_RMS"))
    return mark + 1;
  if (!g_str_equal (mark, "_mean") && !g_str_equal (mark, "_median") && !g_str_equal (mark, "_stddev"))
    return NULL;
  return has_legacy_row (sorter, name, length, "mean") && has_legacy_row (sorter, name, length, "stddev")
             ? mark + 1
             : NULL;
}

static guint
find_benchmark (Sorter *sorter, const TareGoogleRow *row, const char *name)
{
  Benchmark key = {
    (char *) name,
    tare_number_to_count (tare_json_get_number (row->json, "family_index") + 1),
    tare_number_to_count (tare_json_get_number (row->json, "per_family_instance_index")),
    sorter->benchmarks->len,
  };
  Benchmark *last = key.index > 0 ? g_ptr_array_index (sorter->benchmarks, key.index - 1) : NULL;
  Benchmark *benchmark =
      last != NULL && is_same_benchmark (last, &key) ? last : g_hash_table_lookup (sorter->current, &key);

  /* Without indices, a namesake shows in repetitions that start over, or in a second mean. */
  gboolean begins = key.family == 0 && tare_json_get_number (row->json, "repetition_index") == 0;
  gboolean is_mean = key.family == 0 && g_strcmp0 (row->statistic, "mean") == 0;

  if (benchmark == NULL || (begins && benchmark->has_begun)
      || (benchmark->has_mean && (is_mean || row->statistic == NULL)))
    {
      key.name = g_strdup (name);
      benchmark = g_memdup2 (&key, sizeof key);
      g_ptr_array_add (sorter->benchmarks, benchmark);
      g_hash_table_add (sorter->current, benchmark);
    }
  benchmark->has_begun |= begins;
  benchmark->has_mean |= is_mean;
  return benchmark->index;
}

static void
add_row (Sorter *sorter, const TareJson *json, GArray *rows)
{
  static const char *const statistics[] = { "mean", "median", "stddev", "min", "max", NULL };
  const char *full_name = tare_json_get_text (json, "name");
  const char *name = tare_json_get_string (json, "run_name");
  TareGoogleRow row = { json, .statistic = find_statistic (sorter, json, full_name) };
  const char *mark = row.statistic != NULL ? strrchr (full_name, '_') : NULL;
  g_autofree char *stem = NULL;

  if (row.statistic != NULL && !g_strv_contains (statistics, row.statistic))
    return;
  if (name == NULL && mark != NULL)
    name = stem = g_strndup (full_name, mark - full_name);
  row.benchmark = find_benchmark (sorter, &row, name != NULL ? name : full_name);
  g_array_append_val (rows, row);
}

/* A slash between brackets belongs to a template's arguments. */
static gsize
measure_part (const char *part)
{
  gsize length = 0;

  for (int depth = 0; part[length] != '\0' && (part[length] != '/' || depth > 0); length++)
    depth += (part[length] == '<' || part[length] == '(') - (part[length] == '>' || part[length] == ')');
  return length;
}

/* A name is "BM_Copy/64/align:8/real_time/threads:4". */
static TareIdentity *
identify (const char *name)
{
  static const char *const clocks[] = { "process_time", "manual_time", "real_time", NULL };
  static const char *const arguments[] = { "arg1", "arg2", "arg3", "arg4",  "arg5",  "arg6",
                                           "arg7", "arg8", "arg9", "arg10", "arg11", "arg12" };
  gsize length = measure_part (name);
  TareIdentity *identity = tare_identify (name, length);

  for (guint position = 1; name[length] != '\0'; position++)
    {
      name += length + 1;
      length = measure_part (name);

      g_autofree char *part = g_strndup (name, length);
      char *colon = strchr (part, ':');

      if (colon != NULL && colon != part && colon[1] != ':')
        {
          *colon = '\0';
          tare_add_parameter (identity, part, colon + 1);
        }
      else if (!g_ascii_isdigit (*part) && g_strv_contains (clocks, part))
        tare_add_parameter (identity, "clock", part);
      else if (position <= G_N_ELEMENTS (arguments))
        tare_add_parameter (identity, arguments[position - 1], part);
    }
  return identity;
}

static gboolean
has_namesakes (const GPtrArray *benchmarks)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < benchmarks->len; i++)
    if (!g_hash_table_add (names, ((Benchmark *) benchmarks->pdata[i])->name))
      return TRUE;
  return FALSE;
}

static gboolean
name_benchmarks (const TareInput *input, GPtrArray *benchmarks, TareResultSet *set, GPtrArray *names,
                 GError **error)
{
  g_autoptr (GPtrArray) roster = tare_roster_new ();

  /* Random interleaving reports benchmarks in another order each time. */
  g_ptr_array_sort (benchmarks, compare_registration);
  for (guint i = 0; i < benchmarks->len; i++)
    if (!tare_roster_add (roster, identify (((Benchmark *) benchmarks->pdata[i])->name), input, error))
      return FALSE;
  if (has_namesakes (benchmarks))
    tare_roster_number (roster);

  g_ptr_array_set_size (names, (int) benchmarks->len);
  for (guint i = 0; i < benchmarks->len; i++)
    {
      TareIdentity *identity = g_ptr_array_index (roster, i);

      if (tare_identity_get (identity, TARE_PARAMETER_OCCURRENCE) != NULL)
        identity->other_name = g_strdup (identity->plain_name);
      names->pdata[((Benchmark *) benchmarks->pdata[i])->index] =
          (gpointer) tare_result_set_name_benchmark (set, identity, NULL, NULL);
    }
  return TRUE;
}

GArray *
tare_google_list_rows (TareInput *input, TareResultSet *set, GPtrArray *names, GError **error)
{
  const TareJson *array = tare_json_get_array (input->json, "benchmarks");
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (TareGoogleRow));
  g_autoptr (GPtrArray) benchmarks = g_ptr_array_new_with_free_func (free_benchmark);
  g_autoptr (GHashTable) current = g_hash_table_new (hash_benchmark, is_same_benchmark);
  g_autoptr (GHashTable) legacy_names = g_hash_table_new (g_str_hash, g_str_equal);
  Sorter sorter = { benchmarks, current, legacy_names };

  TARE_JSON_FOREACH (json, array)
    {
      const char *name = tare_require_name (input, json, "name", error);

      if (name == NULL)
        return NULL;
      if (!tare_json_has (json, "run_type"))
        g_hash_table_add (legacy_names, (gpointer) name);
    }
  TARE_JSON_FOREACH (json, array)
    {
      add_row (&sorter, json, rows);
      if (benchmarks->len > TARE_MAX_SERIES)
        break;
    }
  return name_benchmarks (input, benchmarks, set, names, error) ? g_steal_pointer (&rows) : NULL;
}
