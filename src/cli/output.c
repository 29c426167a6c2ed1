/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/output.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/error.h"
#include "cli/console.h"
#include "cli/rerun.h"
#include "cli/search-offer.h"
#include "report/history/history-report.h"
#include "report/publish.h"
#include "report/ranking/ranking-report.h"
#include "wording/gate.h"

TareOutput *
tare_output_new (char **words)
{
  TareOutput *output = g_new0 (TareOutput, 1);

  output->report = tare_report_get_defaults (TARE_REPORT_TEXT);
  output->words = g_strdupv (words);
  output->start_time = g_get_monotonic_time ();
  return output;
}

void
tare_output_free (TareOutput *output)
{
  g_free (output->path);
  g_free (output->tag);
  g_free (output->document_path);
  g_free (output->plots_folder);
  g_strfreev (output->words);
  g_free (output);
}

static gboolean
is_same_regular_file (const char *path, const char *other)
{
  GStatBuf first;
  GStatBuf second;

  return other != NULL && g_stat (path, &first) == 0 && g_stat (other, &second) == 0
         && S_ISREG (first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static gboolean
check_path (const TareOutput *output, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (output->path);

  if (!g_file_test (folder, G_FILE_TEST_IS_DIR) && g_strcmp0 (folder, output->plots_folder) != 0)
    g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("Could not write “%s”: there is no folder “%s”."),
                 output->path, folder);
  else if (is_same_regular_file (output->path, output->document_path))
    g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("-o and --update both name “%s”. Use one of them."),
                 output->path);
  else
    return TRUE;
  return FALSE;
}

gboolean
tare_output_check (const TareOutput *output, GError **error)
{
  if (output->tag != NULL && !tare_publish_check_tag (output->tag, error))
    return FALSE;
  if (!tare_console_is_output (output->path) && !check_path (output, error))
    return FALSE;
  if (output->document_path == NULL)
    return TRUE;

  g_autoptr (GString) trial = tare_publish_compose (output->document_path, output->tag, "", error);

  return trial != NULL;
}

static gboolean
spare_source (const TareOutput *output, const char *source, GError **error)
{
  const char *const paths[] = { output->path, output->document_path };

  for (const char *const *path = paths; path < paths + G_N_ELEMENTS (paths); path++)
    if (*path != NULL && is_same_regular_file (*path, source))
      {
        g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE,
                     _ ("“%s” holds results that the report is about. Write the report to another file."),
                     *path);
        return FALSE;
      }
  return TRUE;
}

gboolean
tare_output_spare_files (const TareOutput *output, const char *const *paths, GError **error)
{
  for (; *paths != NULL; paths++)
    if (!spare_source (output, *paths, error))
      return FALSE;
  return TRUE;
}

static gboolean
spare_sources (const TareOutput *output, TareResultSet *const *sets, guint n_sets, GError **error)
{
  for (guint i = 0; i < n_sets; i++)
    if (sets[i] != NULL && !spare_source (output, sets[i]->origin, error))
      return FALSE;
  return TRUE;
}

static TareReportFormat
guess_format (const char *path)
{
  g_autofree char *name = g_ascii_strdown (path, -1);

  if (g_str_has_suffix (name, ".md") || g_str_has_suffix (name, ".markdown"))
    return TARE_REPORT_MARKDOWN;
  if (g_str_has_suffix (name, ".json"))
    return TARE_REPORT_JSON;
  return g_str_has_suffix (name, ".csv") ? TARE_REPORT_CSV : TARE_REPORT_TEXT;
}

static TareReportOptions
choose_options (const TareOutput *output)
{
  gboolean is_printed = tare_console_is_output (output->path);
  TareReportOptions options = output->report;

  if (!output->has_format && !is_printed)
    options.format = guess_format (output->path);
  if (!output->is_comparison && options.format == TARE_REPORT_CSV)
    options.format = TARE_REPORT_TEXT;
  options.tag = output->tag;
  options.width = is_printed ? tare_console_get_width () : 0;
  options.color = output->color == TARE_COLOR_ALWAYS
                  || (output->color == TARE_COLOR_AUTO && is_printed && tare_console_wants_color ());
  return options;
}

gboolean
tare_output_is_text (const TareOutput *output)
{
  return choose_options (output).format == TARE_REPORT_TEXT;
}

static TareExportOptions
choose_plot_options (const TareOutput *output)
{
  TareExportOptions options = output->plots;

  options.private_facts = output->report.private_facts;
  return options;
}

gboolean
tare_output_write (const TareOutput *output, TareRenderFunc render, gconstpointer subject, GError **error)
{
  TareReportOptions options = choose_options (output);
  g_autofree char *report = tare_report_render_with (render, subject, &options);

  return tare_console_write (output->path, report, error);
}

static gboolean
write_report (const TareOutput *output, const TareComparison *comparison, GError **error)
{
  TareReportOptions options = choose_options (output);
  double elapsed = (double) (g_get_monotonic_time () - output->start_time) / G_USEC_PER_SEC;
  g_autofree char *rerun =
      tare_rerun_suggest ((const char *const *) output->words, comparison, elapsed, &options.rerun_seconds);
  g_autofree char *profiling = tare_rerun_suggest_profiling ((const char *const *) output->words, comparison,
                                                             options.format == TARE_REPORT_TEXT);
  g_autofree char *search =
      tare_search_offer_for_comparison ((const char *const *) output->words, comparison);

  options.rerun_command = rerun;
  options.search_command = search;
  options.profile_command = profiling;

  g_autofree char *report = tare_report_render (comparison, &options);

  return tare_console_write (output->path, report, error);
}

/* Takes the @drawn paths, which are NULL on failure. */
static gboolean
tell_plots (const TareOutput *output, GPtrArray *drawn)
{
  g_autoptr (GPtrArray) paths = drawn;

  if (paths != NULL)
    tare_console_tell (ngettext ("Drew %'u plot in “%s”.", "Drew %'u plots in “%s”.", paths->len), paths->len,
                       output->plots_folder);
  return paths != NULL;
}

static gboolean
update_document (const TareOutput *output, TareRenderFunc render, gconstpointer subject, GError **error)
{
  TareReportOptions options = output->report;

  options.format = TARE_REPORT_MARKDOWN;
  options.tag = output->tag;
  if (!output->has_max_size)
    options.max_size = 0;

  g_autofree char *markdown = tare_report_render_with (render, subject, &options);
  g_autoptr (GString) document = tare_publish_compose (output->document_path, output->tag, markdown, error);

  return document != NULL
         && tare_console_write_bytes (output->document_path, document->str, document->len, error);
}

/* Takes the @reasons why the gate fails. */
static int
apply_gate (GStrv reasons)
{
  g_auto (GStrv) failures = reasons;

  for (char **failure = failures; *failure != NULL; failure++)
    tare_console_tell ("tare: %s", *failure);
  return *failures != NULL ? TARE_EXIT_GATE : TARE_EXIT_DONE;
}

int
tare_output_emit (const TareOutput *output, const TareComparison *comparison)
{
  TareExportOptions plots = choose_plot_options (output);
  const char *document = output->document_path;
  g_autoptr (GError) error = NULL;

  /* Whatever can refuse comes before whatever replaces a file. */
  if (!spare_sources (output, comparison->sets, TARE_N_SIDES, &error)
      || (document != NULL
          && !tare_publish_check_complete (comparison, output->allow_missing, document, &error))
      || (output->plots_folder != NULL
          && !tell_plots (output, tare_export_plots (comparison, output->plots_folder, &plots, &error)))
      || !write_report (output, comparison, &error)
      || (document != NULL && !update_document (output, tare_render_comparison, comparison, &error)))
    return tare_console_fail (error);
  return apply_gate (tare_gate_list_failures (output->report.gate, comparison));
}

gboolean
tare_output_check_ranking (const TareOutput *output, GError **error)
{
  TareReportFormat format = choose_options (output).format;

  if ((output->report.gate & ~TARE_RANKING_GATES) != 0)
    g_set_error_literal (
        error, TARE_ERROR, TARE_ERROR_USAGE,
        _ ("A ranking has no baseline, so --fail-on takes only missing, failed, incomparable, "
           "and inconclusive for a shared first place."));
  else if (format == TARE_REPORT_CSV || format == TARE_REPORT_SAMPLES)
    g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE,
                         _ ("A ranking is written as text, markdown or json."));
  else
    return TRUE;
  return FALSE;
}

static gboolean
check_gaps (const TareOutput *output, const TareRanking *ranking, GError **error)
{
  if (output->document_path == NULL
      || (ranking->counts[TARE_PLACING_FAILED] == 0
          && (output->allow_missing || ranking->counts[TARE_PLACING_MISSING] == 0)))
    return TRUE;
  g_set_error (
      error, TARE_ERROR, TARE_ERROR_NO_RESULTS,
      _ ("“%s” is left as it is: a variant failed or is missing. --allow-missing accepts missing ones."),
      output->document_path);
  return FALSE;
}

int
tare_output_emit_ranking (const TareOutput *output, const TareRanking *ranking)
{
  TareExportOptions plots = choose_plot_options (output);
  g_autoptr (GError) error = NULL;

  if (!spare_sources (output, (TareResultSet *const *) ranking->sets->pdata, ranking->sets->len, &error)
      || !check_gaps (output, ranking, &error)
      || (output->plots_folder != NULL
          && !tell_plots (output, tare_export_ranking (ranking, output->plots_folder, &plots, &error)))
      || !tare_output_write (output, tare_render_ranking, ranking, &error)
      || (output->document_path != NULL && !update_document (output, tare_render_ranking, ranking, &error)))
    return tare_console_fail (error);
  return apply_gate (tare_gate_list_ranking_failures (output->report.gate, ranking));
}

int
tare_output_emit_history (const TareOutput *output, const TareHistory *history)
{
  TareExportOptions plots = choose_plot_options (output);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < history->paths->len; i++)
    if (!spare_source (output, history->paths->pdata[i], &error))
      return tare_console_fail (error);
  if ((output->plots_folder != NULL
       && !tell_plots (output, tare_export_history (history, output->plots_folder, &plots, &error)))
      || !tare_output_write (output, tare_render_history, history, &error)
      || (output->document_path != NULL && !update_document (output, tare_render_history, history, &error)))
    return tare_console_fail (error);
  return apply_gate (tare_gate_list_history_failures (output->report.gate, history));
}
