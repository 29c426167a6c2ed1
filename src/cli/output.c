/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/output.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/error.h"
#include "base/keyword.h"
#include "cli/console.h"
#include "cli/invocation.h"
#include "cli/rerun.h"
#include "plot/export/export.h"
#include "report/history/history-report.h"
#include "report/publish.h"
#include "report/ranking/ranking-report.h"
#include "wording/gate.h"

typedef enum
{
  COLOR_AUTO,
  COLOR_ALWAYS,
  COLOR_NEVER,
} ColorChoice;

struct TareOutput
{
  TareReportOptions report;
  gboolean is_comparison;
  gboolean has_format;
  gboolean has_max_size;
  int color; /* a ColorChoice */
  char *path;
  char *tag;
  char *document_path;
  gboolean allow_missing;
  char *plots_folder;
  TareExportOptions plots;
  GStrv words;
  gint64 start_time;
};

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
on_format (const char *option, const char *value, gpointer data, GError **error)
{
  static const TareKeyword formats[] = {
    { "text", TARE_REPORT_TEXT }, { "markdown", TARE_REPORT_MARKDOWN }, { "json", TARE_REPORT_JSON },
    { "csv", TARE_REPORT_CSV },   { "samples", TARE_REPORT_SAMPLES },   { NULL },
  };
  const TareKeyword without_tables[] = { formats[0], formats[1], formats[2], { NULL } };
  TareOutput *output = data;

  output->has_format = TRUE;
  return tare_keywords_parse (output->is_comparison ? formats : without_tables, option,
                              g_str_equal (value, "md") ? "markdown" : value, (int *) &output->report.format,
                              error);
}

static gboolean
on_color (const char *option, const char *value, gpointer data, GError **error)
{
  static const TareKeyword colors[] = {
    { "auto", COLOR_AUTO }, { "always", COLOR_ALWAYS }, { "never", COLOR_NEVER }, { NULL }
  };

  return tare_keywords_parse (colors, option, value, &((TareOutput *) data)->color, error);
}

static gboolean
on_max_size (const char *option, const char *value, gpointer data, GError **error)
{
  TareOutput *output = data;
  guint64 size;

  if (!g_ascii_string_to_unsigned (value, 10, 0, G_MAXSIZE, &size, NULL)
      || (size > 0 && size < TARE_REPORT_LEAST_MAX_SIZE))
    {
      g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE,
                   _ ("%s: “%s” is no size. Give %d characters or more, or 0 for no limit."), option, value,
                   TARE_REPORT_LEAST_MAX_SIZE);
      return FALSE;
    }
  output->report.max_size = size;
  output->has_max_size = TRUE;
  return TRUE;
}

static gboolean
on_fail_on (const char *option, const char *value, gpointer data, GError **error)
{
  return tare_gate_parse (value, &((TareOutput *) data)->report.gate, error);
}

static gboolean
on_plot_format (const char *option, const char *value, gpointer data, GError **error)
{
  return tare_image_format_parse (value, &((TareOutput *) data)->plots.format, error);
}

static gboolean
on_plot_view (const char *option, const char *value, gpointer data, GError **error)
{
  TareKeyword views[TARE_VIEW_TREND + 1] = { { NULL } };
  int chosen;

  for (TareView view = 0; view < TARE_VIEW_TREND; view++)
    views[view] = (TareKeyword){ tare_view_to_id (view), view };
  if (!tare_keywords_parse (views, option, value, &chosen, error))
    return FALSE;
  ((TareOutput *) data)->plots.views |= 1U << chosen;
  return TRUE;
}

static void
add_publishing_options (GOptionGroup *group, TareOutput *output, gboolean minds_gaps)
{
  const GOptionEntry entries[] = {
    TARE_CALLBACK_OPTION ("plot-format", on_plot_format, N_ ("The format of plots (svg)"), "svg|png"),
    TARE_CALLBACK_OPTION ("max-size", on_max_size,
                          N_ ("Limit Markdown to N characters (65536); 0 for no limit"), "N"),
    { "tag", 0, 0, G_OPTION_ARG_FILENAME, &output->tag, N_ ("Tell this Markdown report from others"),
      N_ ("NAME") },
    { "update", 0, 0, G_OPTION_ARG_FILENAME, &output->document_path,
      N_ ("Replace the marked section of a Markdown document"), N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry gaps[] = {
    { "allow-missing", 0, 0, G_OPTION_ARG_NONE, &output->allow_missing,
      N_ ("Update even if benchmarks are missing") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_group_add_entries (group, entries);
  if (minds_gaps)
    g_option_group_add_entries (group, gaps);
}

GOptionGroup *
tare_output_create_options (TareOutput *output, gboolean is_comparison)
{
  GOptionGroup *group = g_option_group_new (
      "reporting", is_comparison ? _ ("Reporting:") : _ ("Writing the report:"), "", output, NULL);
  const GOptionEntry common[] = {
    TARE_CALLBACK_OPTION ("format", on_format,
                          is_comparison ? N_ ("text, markdown, json, csv, or samples for raw CSV")
                                        : N_ ("text, markdown or json"),
                          N_ ("FORMAT")),
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output->path,
      N_ ("Write the report to a file, all or nothing"), N_ ("FILE") },
    { "english", 0, 0, G_OPTION_ARG_NONE, &output->report.in_english,
      N_ ("Write the report in English, whatever the locale") },
    { "include-private", 0, 0, G_OPTION_ARG_NONE, &output->report.private_facts,
      N_ ("Keep host names and home paths") },
    TARE_CALLBACK_OPTION ("color", on_color, N_ ("Colour text: auto, always or never"), N_ ("WHEN")),
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry entries[] = {
    TARE_CALLBACK_OPTION ("fail-on", on_fail_on,
                          N_ ("Exit with 1 on any of regression, likely, confirmed, budget, missing, "
                              "failed, inconclusive, incomparable, tail"),
                          N_ ("LIST")),
    { "changes-only", 0, 0, G_OPTION_ARG_NONE, &output->report.changes_only,
      N_ ("Leave out the rows that hold no news") },
    { "verbose", 0, 0, G_OPTION_ARG_NONE, &output->report.verbose, N_ ("List every row and every note") },
    { "plots", 0, 0, G_OPTION_ARG_FILENAME, &output->plots_folder,
      N_ ("Draw an overview and the changed rows into a folder"), N_ ("DIR") },
    TARE_CALLBACK_OPTION (
        "plot-view", on_plot_view,
        N_ ("Draw only distribution, percentiles, run-order, pairs or scaling; may be repeated"),
        N_ ("VIEW")),
    { "plot-all", 0, 0, G_OPTION_ARG_NONE, &output->plots.all_rows, N_ ("Draw unchanged rows too") },
    G_OPTION_ENTRY_NULL,
  };

  output->is_comparison = is_comparison;
  g_option_group_add_entries (group, common);
  if (!is_comparison)
    return group;
  g_option_group_add_entries (group, entries);
  add_publishing_options (group, output, TRUE);
  return group;
}

GOptionGroup *
tare_output_create_ranking_options (TareOutput *output)
{
  GOptionGroup *group = tare_output_create_options (output, FALSE);
  const GOptionEntry entries[] = {
    TARE_CALLBACK_OPTION ("fail-on", on_fail_on,
                          N_ ("Exit with 1 on any of missing, failed, inconclusive, incomparable"),
                          N_ ("LIST")),
    { "plots", 0, 0, G_OPTION_ARG_FILENAME, &output->plots_folder, N_ ("Draw each table into a folder"),
      N_ ("DIR") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_group_add_entries (group, entries);
  add_publishing_options (group, output, TRUE);
  return group;
}

static gboolean
on_history_fail_on (const char *option, const char *value, gpointer data, GError **error)
{
  static const TareKeyword conditions[] = { { "regression", TARE_GATE_REGRESSION }, { NULL } };

  return tare_keywords_parse (conditions, option, value, (int *) &((TareOutput *) data)->report.gate, error);
}

GOptionGroup *
tare_output_create_history_options (TareOutput *output)
{
  GOptionGroup *group = tare_output_create_options (output, FALSE);
  const GOptionEntry entries[] = {
    TARE_CALLBACK_OPTION ("fail-on", on_history_fail_on,
                          N_ ("Exit with 1 on a step or a creep for the worse: regression"), N_ ("LIST")),
    { "verbose", 0, 0, G_OPTION_ARG_NONE, &output->report.verbose, N_ ("List every benchmark") },
    { "plots", 0, 0, G_OPTION_ARG_FILENAME, &output->plots_folder,
      N_ ("Draw the benchmarks that changed into a folder"), N_ ("DIR") },
    { "plot-all", 0, 0, G_OPTION_ARG_NONE, &output->plots.all_rows, N_ ("Draw unchanged rows too") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_group_add_entries (group, entries);
  add_publishing_options (group, output, FALSE);
  return group;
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
  options.color = output->color == COLOR_ALWAYS
                  || (output->color == COLOR_AUTO && is_printed && tare_console_wants_color ());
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
  g_autofree char *profiling = tare_rerun_suggest_profiling ((const char *const *) output->words, comparison);
  g_autofree char *search = tare_rerun_suggest_search ((const char *const *) output->words, comparison);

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

void
tare_output_offer_ranking (TareOutput *output, const char *command)
{
  output->report.rank_command = command;
}

int
tare_output_emit (const TareOutput *output, const TareComparison *comparison)
{
  const char *document = output->document_path;
  g_autoptr (GError) error = NULL;

  /* Whatever can refuse comes before whatever replaces a file. */
  if (!spare_sources (output, comparison->sets, TARE_N_SIDES, &error)
      || (document != NULL
          && !tare_publish_check_complete (comparison, output->allow_missing, document, &error))
      || (output->plots_folder != NULL
          && !tell_plots (output,
                          tare_export_plots (comparison, output->plots_folder, &output->plots, &error)))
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
  g_autoptr (GError) error = NULL;

  if (!spare_sources (output, (TareResultSet *const *) ranking->sets->pdata, ranking->sets->len, &error)
      || !check_gaps (output, ranking, &error)
      || (output->plots_folder != NULL
          && !tell_plots (output,
                          tare_export_ranking (ranking, output->plots_folder, output->plots.format, &error)))
      || !tare_output_write (output, tare_render_ranking, ranking, &error)
      || (output->document_path != NULL && !update_document (output, tare_render_ranking, ranking, &error)))
    return tare_console_fail (error);
  return apply_gate (tare_gate_list_ranking_failures (output->report.gate, ranking));
}

int
tare_output_emit_history (const TareOutput *output, const TareHistory *history)
{
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < history->paths->len; i++)
    if (!spare_source (output, history->paths->pdata[i], &error))
      return tare_console_fail (error);
  if ((output->plots_folder != NULL
       && !tell_plots (output, tare_export_history (history, output->plots_folder, &output->plots, &error)))
      || !tare_output_write (output, tare_render_history, history, &error)
      || (output->document_path != NULL && !update_document (output, tare_render_history, history, &error)))
    return tare_console_fail (error);
  return apply_gate (tare_gate_list_history_failures (output->report.gate, history));
}
