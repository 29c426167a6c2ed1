/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/output-options.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/keyword.h"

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
    { "auto", TARE_COLOR_AUTO }, { "always", TARE_COLOR_ALWAYS }, { "never", TARE_COLOR_NEVER }, { NULL }
  };

  return tare_keywords_parse (colors, option, value, (int *) &((TareOutput *) data)->color, error);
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
on_history_fail_on (const char *option, const char *value, gpointer data, GError **error)
{
  static const TareKeyword conditions[] = { { "regression", TARE_GATE_REGRESSION }, { NULL } };

  return tare_keywords_parse (conditions, option, value, (int *) &((TareOutput *) data)->report.gate, error);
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

static void
add_report_options (GOptionGroup *group, TareOutput *output)
{
  const GOptionEntry entries[] = {
    TARE_CALLBACK_OPTION ("format", on_format,
                          output->is_comparison ? N_ ("text, markdown, json, csv, or samples for raw CSV")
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

  g_option_group_add_entries (group, entries);
}

static void
add_comparison_options (GOptionGroup *group, TareOutput *output)
{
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

  g_option_group_add_entries (group, entries);
  add_publishing_options (group, output, TRUE);
}

static void
add_ranking_options (GOptionGroup *group, TareOutput *output)
{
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
}

static void
add_history_options (GOptionGroup *group, TareOutput *output)
{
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
}

GOptionGroup *
tare_output_create_options (TareOutput *output, TareOptionGroups groups)
{
  output->is_comparison = (groups & TARE_OPTIONS_OUTPUT) != 0;

  GOptionGroup *group = g_option_group_new (
      "reporting", output->is_comparison ? _ ("Reporting:") : _ ("Writing the report:"), "", output, NULL);

  add_report_options (group, output);
  if (output->is_comparison)
    add_comparison_options (group, output);
  else if (groups & TARE_OPTIONS_RANKING)
    add_ranking_options (group, output);
  else if (groups & TARE_OPTIONS_HISTORY)
    add_history_options (group, output);
  return group;
}
