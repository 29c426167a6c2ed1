/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/natural-order.h"
#include "formats/format.h"
#include "formats/harnesses/criterion/sample.h"

/* A group, a function, a value and a baseline, and one level for a folder of several trees. */
#define MAX_DEPTH 5

/* What the folders of one name hold: "new", "base", or a name given to --save-baseline. */
typedef struct
{
  char *name;
  TareResultSet *set;
} Baseline;

static gboolean
holds_samples (const char *folder)
{
  g_autofree char *samples = g_build_filename (folder, "sample.json", NULL);
  g_autofree char *identity = g_build_filename (folder, "benchmark.json", NULL);
  g_autofree char *estimates = g_build_filename (folder, "estimates.json", NULL);
  g_autofree char *name = g_path_get_basename (folder);

  return g_file_test (samples, G_FILE_TEST_IS_REGULAR)
         && (g_str_equal (name, "new") || g_str_equal (name, "base")
             || g_file_test (identity, G_FILE_TEST_EXISTS) || g_file_test (estimates, G_FILE_TEST_EXISTS));
}

/* Adds the folders that hold samples to @found, until it has @most. Links are not followed. */
static void
find_folders (const char *folder, guint depth, guint most, GPtrArray *found)
{
  if (holds_samples (folder))
    {
      g_ptr_array_add (found, g_strdup (folder));
      return;
    }

  g_autoptr (GDir) dir = depth < MAX_DEPTH ? g_dir_open (folder, 0, NULL) : NULL;
  const char *name;

  while (dir != NULL && found->len < most && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *child = g_build_filename (folder, name, NULL);
      GStatBuf status;

      if (name[0] != '.' && g_lstat (child, &status) == 0 && S_ISDIR (status.st_mode))
        find_folders (child, depth + 1, most, found);
    }
}

static gboolean
holds_other_results (const char *folder)
{
  static const char *const suffixes[] = { ".json", ".jsonl", ".csv", ".tsv", ".txt", ".log", ".xml", ".gz" };
  g_autoptr (GPtrArray) files = tare_folder_list_files (folder, NULL, NULL);

  for (guint i = 0; files != NULL && i < files->len; i++)
    for (guint j = 0; j < G_N_ELEMENTS (suffixes); j++)
      if (g_str_has_suffix (g_ptr_array_index (files, i), suffixes[j]))
        return TRUE;
  return FALSE;
}

/* A tree has no data files at its top, so a folder of results is not mistaken for one that lies below it. */
static gboolean
recognise (const TareInput *input)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_free);

  if (holds_samples (input->path) || !holds_other_results (input->path))
    find_folders (input->path, 0, 1, found);
  return found->len > 0;
}

static void
free_baseline (gpointer data)
{
  Baseline *baseline = data;

  g_free (baseline->name);
  tare_result_set_unref (baseline->set);
  g_free (baseline);
}

static Baseline *
find_baseline (GPtrArray *baselines, const char *name)
{
  for (guint i = 0; i < baselines->len; i++)
    if (g_str_equal (((Baseline *) g_ptr_array_index (baselines, i))->name, name))
      return g_ptr_array_index (baselines, i);
  return NULL;
}

static gboolean
read_folder (TareInput *input, const char *folder, GPtrArray *baselines, GError **error)
{
  g_autofree char *path = g_build_filename (folder, "sample.json", NULL);
  g_autofree char *name = g_filename_display_basename (folder);
  g_autofree char *parent = g_path_get_dirname (folder);
  gsize root_length = MIN (strlen (input->path), strlen (parent));
  const char *below_root = parent + root_length + strspn (parent + root_length, "/");
  g_autofree char *fallback =
      *below_root != '\0' ? g_filename_display_name (below_root) : g_filename_display_basename (parent);
  g_autoptr (TareJsonDocument) document = tare_input_load_json (input, path, error);
  Baseline *baseline = find_baseline (baselines, name);
  GStatBuf status;

  if (document == NULL)
    return FALSE;
  if (baseline == NULL)
    {
      baseline = g_new (Baseline, 1);
      *baseline = (Baseline){ g_steal_pointer (&name), tare_result_set_new () };
      g_ptr_array_add (baselines, baseline);
    }
  if (g_stat (path, &status) == 0)
    baseline->set->date = MAX (baseline->set->date, status.st_mtime);
  return tare_criterion_read_samples (input, baseline->set, path, tare_json_document_get_root (document),
                                      fallback, error);
}

static gboolean
holds_copy (const TareResultSet *set, const TareSeries *series)
{
  const TareSeries *other = tare_result_set_find_series (set, series->name, series->metric);

  return other != NULL && tare_series_has_same_values (series, other);
}

static gboolean
is_copy_of (const TareResultSet *copy, const TareResultSet *original)
{
  for (guint i = 0; i < copy->series->len; i++)
    if (!holds_copy (original, tare_result_set_get_series (copy, i)))
      return FALSE;
  return TRUE;
}

/* A baseline may have been saved for only some benchmarks. This gives @saved those of @latest, the folders
 * called "new", that none of @baselines shows. */
static void
add_unsaved (Baseline *saved, const Baseline *latest, const GPtrArray *baselines)
{
  for (guint i = 0; i < latest->set->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (latest->set, i);
      gboolean is_shown = FALSE;

      for (guint j = 0; j < baselines->len && !is_shown; j++)
        is_shown = holds_copy (((Baseline *) g_ptr_array_index (baselines, j))->set, series);
      if (!is_shown && tare_result_set_find_series (saved->set, series->name, series->metric) == NULL)
        tare_result_set_take_series (saved->set, tare_series_copy (series, series->unit, 1));
    }
}

static int
compare_ages (gconstpointer first, gconstpointer second)
{
  const Baseline *a = *(Baseline *const *) first, *b = *(Baseline *const *) second;

  return (a->set->date > b->set->date) - (a->set->date < b->set->date);
}

/* Every run writes "new" and copies it to "base" or to the name it was told to save as. This leaves each run
 * once, under its best name, the latest last. */
static void
choose_baselines (GPtrArray *baselines)
{
  Baseline *latest = find_baseline (baselines, "new");
  Baseline *base = find_baseline (baselines, "base");
  Baseline *saved = NULL;
  guint index;

  if (latest != NULL && base != NULL && is_copy_of (base->set, latest->set))
    g_ptr_array_remove (baselines, g_steal_pointer (&base));
  g_ptr_array_sort (baselines, compare_ages);
  if (latest != NULL && g_ptr_array_find (baselines, latest, &index))
    g_ptr_array_steal_index (baselines, index);

  /* "new" also keeps benchmarks that the latest run did not have. */
  for (index = baselines->len; latest != NULL && saved == NULL && index-- > 0;)
    if (is_copy_of (((Baseline *) g_ptr_array_index (baselines, index))->set, latest->set))
      saved = g_ptr_array_steal_index (baselines, index);
  if (latest != NULL)
    g_ptr_array_add (baselines, saved != NULL ? saved : latest);

  /* Beside two runs that the user chose, "base" is a leftover. */
  if (base != NULL && baselines->len > 2)
    g_ptr_array_remove (baselines, base);

  if (saved != NULL)
    {
      add_unsaved (saved, latest, baselines);
      free_baseline (latest);
    }
}

static gboolean
read_results (TareInput *input, GError **error)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) baselines = g_ptr_array_new_with_free_func (free_baseline);

  find_folders (input->path, 0, G_MAXUINT, folders);
  tare_sort_naturally (folders);
  for (guint i = 0; i < folders->len; i++)
    if (g_cancellable_set_error_if_cancelled (input->cancellable, error)
        || !read_folder (input, g_ptr_array_index (folders, i), baselines, error))
      return FALSE;

  for (guint i = 0; i < baselines->len; i++)
    tare_result_set_settle_names (((Baseline *) g_ptr_array_index (baselines, i))->set);
  choose_baselines (baselines);
  for (guint i = 0; i < baselines->len; i++)
    {
      Baseline *baseline = g_ptr_array_index (baselines, i);
      TareResultSet *set = tare_input_get_set (input, baselines->len > 1 ? baseline->name : NULL);

      set->date = baseline->set->date;
      set->samples_flag = g_strdup (baseline->set->samples_flag);
      tare_environment_complete (set->environment, baseline->set->environment);
      for (guint j = 0; j < baseline->set->series->len; j++)
        {
          const TareSeries *series = tare_result_set_get_series (baseline->set, j);

          tare_result_set_take_series (set, tare_series_copy (series, series->unit, 1));
        }
    }
  return TRUE;
}

const TareFormat tare_format_criterion = {
  "criterion", N_ ("Criterion.rs folder"), TARE_SYNTAX_FOLDER, recognise, read_results,
};
