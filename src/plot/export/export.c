/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/export/export.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/error.h"
#include "base/output-file.h"
#include "base/parallel.h"
#include "plot/export/sheet.h"
#include "wording/history.h"
#include "wording/privacy.h"

#define MOST_NAME_BYTES 120

static const char *const extensions[] = { [TARE_IMAGE_SVG] = "svg", [TARE_IMAGE_PNG] = "png" };

typedef struct Export Export;
typedef struct Job Job;
typedef void (*JobFunc) (const Export *export, Job *job);

/* The images that one thread makes together. */
struct Job
{
  JobFunc run;
  gconstpointer part; /* of what is exported */
  char *name;
  GPtrArray *paths;
  GError *error;
};

struct Export
{
  gconstpointer whole;
  const char *folder;
  TareExportOptions options;
  GHashTable *names; /* each start of a name taken so far, folded, with the last number added to it */
  GArray *jobs;
  gboolean has_failed; /* atomic */
};

gboolean
tare_image_format_parse (const char *id, TareImageFormat *format, GError **error)
{
  for (TareImageFormat each = 0; each < G_N_ELEMENTS (extensions); each++)
    if (g_ascii_strcasecmp (id, extensions[each]) == 0)
      {
        *format = each;
        return TRUE;
      }
  g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("“%s” is not an image format. Use svg or png."), id);
  return FALSE;
}

gboolean
tare_image_format_from_path (const char *path, TareImageFormat *format, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  const char *extension = strrchr (name, '.');

  return extension == NULL || tare_image_format_parse (extension + 1, format, error);
}

gboolean
tare_image_write (const char *path, GBytes *image, GError **error)
{
  g_autoptr (GBytes) owned = image;

  return owned != NULL
         && tare_output_file_write (path, g_bytes_get_data (owned, NULL), (gssize) g_bytes_get_size (owned),
                                    error);
}

/* Letters and digits stay, and each stretch of anything else between them becomes one underscore. */
static void
append_words (GString *name, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  gsize start = name->len;
  gboolean follows_gap = FALSE;

  for (const char *next = valid; *next != '\0'; next = g_utf8_next_char (next))
    {
      gunichar character = g_utf8_get_char (next);
      gboolean is_kept = g_unichar_isalnum (character) || g_unichar_ismark (character);

      if (is_kept && follows_gap && name->len > start)
        g_string_append_c (name, '_');
      if (is_kept)
        g_string_append_unichar (name, character);
      follows_gap = !is_kept;
    }
  if (name->len == start)
    g_string_append (name, "unnamed");
}

/* @metric may be NULL. */
static char *
make_name (const char *benchmark, const char *metric, gboolean keep_private)
{
  g_autofree char *filtered = tare_privacy_filter (benchmark, keep_private);
  g_autoptr (GString) name = g_string_new (NULL);

  append_words (name, filtered);
  if (metric != NULL)
    append_words (g_string_append_c (name, '-'), metric);

  /* The end of a long name is what tells it apart. */
  const char *start = name->str;

  while (name->str + name->len - start > MOST_NAME_BYTES || *start == '-' || *start == '_')
    start = g_utf8_next_char (start);
  return g_strdup (start);
}

char *
tare_export_name_row (const TareRow *row, gboolean keep_private)
{
  return make_name (row->name, row->has_siblings ? row->metric : NULL,
                    keep_private || !tare_row_has_flag (row, TARE_SERIES_INCIDENTAL_NAME));
}

/* Takes @wanted. Some file systems ignore case and Unicode form. A number follows two dashes, which no row's
 * own name holds.
 */
static char *
claim_name (Export *export, char *wanted)
{
  g_autofree char *name = wanted;
  g_autofree char *folded = g_utf8_casefold (name, -1);
  char *key = g_utf8_normalize (folded, -1, G_NORMALIZE_ALL);
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (export->names, key)) + 1;

  g_hash_table_insert (export->names, key, GUINT_TO_POINTER (number));
  return number == 1 ? g_steal_pointer (&name) : g_strdup_printf ("%s--%u", name, number);
}

/* Takes @image, which is NULL if rendering has already set the job's error. */
static gboolean
write_image (const Export *export, Job *job, const char *name, GBytes *image)
{
  g_autofree char *file_name = g_strconcat (name, ".", extensions[export->options.format], NULL);
  char *path = g_build_filename (export->folder, file_name, NULL);

  g_ptr_array_add (job->paths, path);
  return tare_image_write (path, image, &job->error);
}

static void
clear_job (gpointer data)
{
  Job *job = data;

  g_free (job->name);
  g_clear_pointer (&job->paths, g_ptr_array_unref);
  g_clear_error (&job->error);
}

static Export
export_begin (gconstpointer whole, const char *folder, TareExportOptions options)
{
  Export export = { whole, folder, options, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                    g_array_new (FALSE, FALSE, sizeof (Job)) };

  g_array_set_clear_func (export.jobs, clear_job);
  return export;
}

static void
export_clear (Export *export)
{
  g_hash_table_unref (export->names);
  g_array_unref (export->jobs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Export, export_clear)

/* Takes @name. */
static void
add_job (Export *export, JobFunc run, gconstpointer part, char *name)
{
  Job job = { run, part, name, g_ptr_array_new_with_free_func (g_free) };

  g_array_append_val (export->jobs, job);
}

static void
run_job (guint index, gpointer data)
{
  Export *export = data;
  Job *job = &g_array_index (export->jobs, Job, index);

  if (!g_atomic_int_get (&export->has_failed))
    job->run (export, job);
  if (job->error != NULL)
    g_atomic_int_set (&export->has_failed, TRUE);
}

static gboolean
create_folder (const char *folder, GError **error)
{
  if (g_mkdir_with_parents (folder, 0777) == 0)
    return TRUE;

  int cause = errno;
  g_autofree char *shown = g_filename_display_name (folder);

  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (cause),
               _ ("Could not create the folder “%s”: %s."), shown, g_strerror (cause));
  return FALSE;
}

/* Returns the paths written, in the order of the jobs. */
static GPtrArray *
run_jobs (Export *export, GError **error)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  if (!create_folder (export->folder, error))
    return NULL;
  /* Cairo numbers an SVG's parts across threads, which would make the files differ from run to run. */
  tare_parallel_for (export->jobs->len, export->options.format == TARE_IMAGE_PNG ? 1 : G_MAXUINT, run_job,
                     export);

  for (guint i = 0; i < export->jobs->len; i++)
    {
      Job *job = &g_array_index (export->jobs, Job, i);

      if (job->error != NULL)
        {
          g_propagate_error (error, g_steal_pointer (&job->error));
          return NULL;
        }
      g_ptr_array_extend_and_steal (paths, g_steal_pointer (&job->paths));
    }
  return g_steal_pointer (&paths);
}

static void
export_overview (const Export *export, Job *job)
{
  write_image (export, job, job->name,
               tare_sheet_render_overview (export->whole, job->part, export->options.private_facts,
                                           export->options.format, &job->error));
}

static void
export_row (const Export *export, Job *job)
{
  const TareRow *row = job->part;
  guint views = export->options.views;
  g_autoptr (TareSamples) samples = tare_samples_new (row);

  for (TareView view = 0; view < TARE_N_VIEWS; view++)
    {
      TarePlot plot = { view, samples };
      gboolean is_wanted =
          views != 0 ? (views & 1u << view) != 0 : view != TARE_VIEW_PAIRS || row->bootstrap.is_paired;

      if (is_wanted && view == TARE_VIEW_PAIRS)
        tare_samples_resample (samples);
      if (!is_wanted || tare_plot_explain_absence (&plot) != NULL)
        continue;

      g_autofree char *name = g_strconcat (job->name, "-", tare_view_to_id (view), NULL);

      if (!write_image (export, job, name,
                        tare_sheet_render_plot (export->whole, &plot, export->options.private_facts,
                                                export->options.format, &job->error)))
        return;
    }
}

static GPtrArray *
select_rows (const TareComparison *comparison, gboolean all_rows)
{
  GPtrArray *rows = g_ptr_array_new ();

  for (guint i = 0; i < comparison->n_rows; i++)
    {
      TareRow *row = &comparison->rows[i];

      if (all_rows || row->verdict == TARE_VERDICT_NONE || row->verdict == TARE_VERDICT_REGRESSION
          || row->verdict == TARE_VERDICT_IMPROVEMENT || tare_row_fails_budget (row)
          || tare_row_has_worse_tail (row))
        g_ptr_array_add (rows, row);
    }
  return rows;
}

GPtrArray *
tare_export_plots (const TareComparison *comparison, const char *folder, const TareExportOptions *options,
                   GError **error)
{
  g_autoptr (GPtrArray) rows = select_rows (comparison, options->all_rows);
  g_auto (Export) export = export_begin (comparison, folder, *options);

  add_job (&export, export_overview, rows, g_strdup ("overview"));
  for (guint i = 0; i < rows->len; i++)
    add_job (&export, export_row, rows->pdata[i],
             claim_name (&export, tare_export_name_row (rows->pdata[i], options->private_facts)));
  return run_jobs (&export, error);
}

static void
export_contest (const Export *export, Job *job)
{
  g_autofree char *name = g_strconcat (job->name, "-ranking", NULL);

  write_image (export, job, name,
               tare_sheet_render_contest (export->whole, job->part, export->options.private_facts,
                                          export->options.format, &job->error));
}

GPtrArray *
tare_export_ranking (const TareRanking *ranking, const char *folder, const TareExportOptions *options,
                     GError **error)
{
  g_auto (Export) export = export_begin (ranking, folder, *options);
  gboolean keep_private = options->private_facts || !tare_privacy_covers_ranking (ranking);

  for (const TareContest *contest = ranking->contests; contest < ranking->contests + ranking->n_contests;
       contest++)
    {
      gboolean is_named = *contest->name != '\0' && *contest->name != '*';

      add_job (
          &export, export_contest, contest,
          claim_name (&export, make_name (is_named ? contest->name : "all", contest->metric, keep_private)));
    }
  return run_jobs (&export, error);
}

static void
export_trend (const Export *export, Job *job)
{
  g_autofree char *name = g_strconcat (job->name, "-", tare_view_to_id (TARE_VIEW_TREND), NULL);

  write_image (export, job, name,
               tare_sheet_render_trend (job->part, export->whole, export->options.private_facts,
                                        export->options.format, &job->error));
}

GPtrArray *
tare_export_history (const TareHistory *history, const char *folder, const TareExportOptions *options,
                     GError **error)
{
  TareHistoryCounts counts = tare_history_count (history);
  g_autofree char *scope = tare_history_describe_scope (history, &counts);
  g_auto (Export) export = export_begin (scope, folder, *options);

  for (guint i = 0; i < (options->all_rows ? history->trends->len : counts.n_changed); i++)
    {
      const TareTrend *trend = tare_history_get_trend (history, i);

      add_job (&export, export_trend, trend,
               claim_name (&export, make_name (trend->name, trend->has_siblings ? trend->metric : NULL,
                                               options->private_facts || !trend->has_incidental_name)));
    }
  return run_jobs (&export, error);
}
