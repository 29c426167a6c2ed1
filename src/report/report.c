/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/report.h"

#include <locale.h>

#include "report/renderers.h"
#include "wording/privacy.h"

/* GitHub refuses a longer comment. */
#define DEFAULT_MAX_SIZE 65536

typedef void (*Renderer) (GString *out, const TareComparison *comparison, const TareReportOptions *options);

static const struct
{
  Renderer render;
  gboolean is_for_machines;
} formats[] = {
  [TARE_REPORT_TEXT] = { tare_render_text, FALSE },
  [TARE_REPORT_MARKDOWN] = { tare_render_markdown, FALSE },
  [TARE_REPORT_JSON] = { tare_render_json, TRUE },
  [TARE_REPORT_CSV] = { tare_render_csv, TRUE },
  [TARE_REPORT_SAMPLES] = { tare_render_samples, TRUE },
};

TareReportOptions
tare_report_get_defaults (TareReportFormat format)
{
  return (TareReportOptions){ .format = format, .max_size = DEFAULT_MAX_SIZE };
}

/* The locale is this thread's alone, and it reaches the sentences within a machine format too. */
static void
render_without_locale (GString *out, TareRenderFunc render, gconstpointer subject,
                       const TareReportOptions *options)
{
  locale_t plain = newlocale (LC_ALL_MASK, "C", NULL);
  locale_t previous = uselocale (plain);

  render (out, subject, options);
  uselocale (previous);
  freelocale (plain);
}

char *
tare_report_render_with (TareRenderFunc render, gconstpointer subject, const TareReportOptions *options)
{
  GString *out = g_string_new (NULL);

  if (formats[options->format].is_for_machines || options->in_english)
    render_without_locale (out, render, subject, options);
  else
    render (out, subject, options);
  return g_string_free (out, FALSE);
}

void
tare_render_comparison (GString *out, gconstpointer comparison, const TareReportOptions *options)
{
  formats[options->format].render (out, comparison, options);
}

char *
tare_report_render (const TareComparison *comparison, const TareReportOptions *options)
{
  return tare_report_render_with (tare_render_comparison, comparison, options);
}

char *
tare_report_render_row_samples (const TareComparison *comparison, const TareRow *row)
{
  g_return_val_if_fail (row >= comparison->rows && row < comparison->rows + comparison->n_rows, NULL);

  GString *out = g_string_new (NULL);

  tare_render_row_samples (out, row);
  return g_string_free (out, FALSE);
}

gboolean
tare_report_can_show_command (const char *command, const TareReportOptions *options)
{
  g_autofree char *filtered = command != NULL ? tare_privacy_filter (command, options->private_facts) : NULL;

  return filtered != NULL && g_str_equal (filtered, command);
}
