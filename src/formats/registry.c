/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/format.h"

#include <glib/gi18n.h>

extern const TareFormat tare_format_benchmarkdotnet __attribute__ ((weak));
extern const TareFormat tare_format_capframex __attribute__ ((weak));
extern const TareFormat tare_format_catch2 __attribute__ ((weak));
extern const TareFormat tare_format_criterion __attribute__ ((weak));
extern const TareFormat tare_format_criterion_csv __attribute__ ((weak));
extern const TareFormat tare_format_exported_set __attribute__ ((weak));
extern const TareFormat tare_format_go __attribute__ ((weak));
extern const TareFormat tare_format_go_json __attribute__ ((weak));
extern const TareFormat tare_format_google_benchmark __attribute__ ((weak));
extern const TareFormat tare_format_hyperfine __attribute__ ((weak));
extern const TareFormat tare_format_jmh __attribute__ ((weak));
extern const TareFormat tare_format_macrobenchmark __attribute__ ((weak));
extern const TareFormat tare_format_mangohud __attribute__ ((weak));
extern const TareFormat tare_format_name_value __attribute__ ((weak));
extern const TareFormat tare_format_nanobench __attribute__ ((weak));
extern const TareFormat tare_format_presentmon __attribute__ ((weak));
extern const TareFormat tare_format_pyperf __attribute__ ((weak));
extern const TareFormat tare_format_pytest_benchmark __attribute__ ((weak));
extern const TareFormat tare_format_run_summaries __attribute__ ((weak));
extern const TareFormat tare_format_run_summary_table __attribute__ ((weak));
extern const TareFormat tare_format_table __attribute__ ((weak));
extern const TareFormat tare_format_unity_json __attribute__ ((weak));
extern const TareFormat tare_format_unity_log __attribute__ ((weak));
extern const TareFormat tare_format_unity_metrics __attribute__ ((weak));
extern const TareFormat tare_format_unity_xml __attribute__ ((weak));
extern const TareFormat tare_format_unreal __attribute__ ((weak));
extern const TareFormat tare_format_vitest __attribute__ ((weak));

/* A format comes before those whose test it would also pass. Tables come last, as they accept the most. */
static const TareFormat *const formats[] = {
  &tare_format_criterion,
  &tare_format_exported_set,
  &tare_format_run_summaries,
  &tare_format_unity_json,
  &tare_format_unity_metrics,
  &tare_format_jmh,
  &tare_format_benchmarkdotnet,
  &tare_format_pytest_benchmark,
  &tare_format_macrobenchmark,
  &tare_format_google_benchmark,
  &tare_format_pyperf,
  &tare_format_hyperfine,
  &tare_format_nanobench,
  &tare_format_vitest,
  &tare_format_capframex,
  &tare_format_name_value,
  &tare_format_go_json,
  &tare_format_unity_xml,
  &tare_format_catch2,
  &tare_format_unity_log,
  &tare_format_criterion_csv,
  &tare_format_presentmon,
  &tare_format_mangohud,
  &tare_format_unreal,
  &tare_format_go,
  &tare_format_run_summary_table,
  &tare_format_table,
  NULL,
};

const TareFormat *const *
tare_formats_list (void)
{
  static const TareFormat *present[G_N_ELEMENTS (formats)];
  static gsize is_ready;

  if (g_once_init_enter (&is_ready))
    {
      for (gsize i = 0, n = 0; i < G_N_ELEMENTS (formats); i++)
        if (formats[i] != NULL)
          present[n++] = formats[i];
      g_once_init_leave (&is_ready, 1);
    }
  return present;
}

const TareFormat *
tare_formats_find (const char *id)
{
  for (const TareFormat *const *format = tare_formats_list (); *format != NULL; format++)
    if (g_strcmp0 ((*format)->id, id) == 0)
      return *format;
  return NULL;
}

const char *
tare_format_get_title (const char *id)
{
  const TareFormat *format = tare_formats_find (id);

  return format != NULL ? gettext (format->title) : id;
}
