/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/format.h"

#include <glib/gi18n.h>

extern const TareFormat tare_format_asv;
extern const TareFormat tare_format_asv_machine;
extern const TareFormat tare_format_benchmarkdotnet;
extern const TareFormat tare_format_benchmarktools;
extern const TareFormat tare_format_calibrated;
extern const TareFormat tare_format_capframex;
extern const TareFormat tare_format_catch2;
extern const TareFormat tare_format_criterion;
extern const TareFormat tare_format_criterion_csv;
extern const TareFormat tare_format_criterion_sample;
extern const TareFormat tare_format_exported_set;
extern const TareFormat tare_format_go;
extern const TareFormat tare_format_go_json;
extern const TareFormat tare_format_google_benchmark;
extern const TareFormat tare_format_harness_report;
extern const TareFormat tare_format_hyperfine;
extern const TareFormat tare_format_jmeter;
extern const TareFormat tare_format_jmh;
extern const TareFormat tare_format_json_table;
extern const TareFormat tare_format_junit;
extern const TareFormat tare_format_k6;
extern const TareFormat tare_format_k6_csv;
extern const TareFormat tare_format_libtest;
extern const TareFormat tare_format_libtest_json;
extern const TareFormat tare_format_macrobenchmark;
extern const TareFormat tare_format_mangohud;
extern const TareFormat tare_format_name_value;
extern const TareFormat tare_format_nanobench;
extern const TareFormat tare_format_phpbench;
extern const TareFormat tare_format_presentmon;
extern const TareFormat tare_format_pyperf;
extern const TareFormat tare_format_pytest_benchmark;
extern const TareFormat tare_format_run_summaries;
extern const TareFormat tare_format_run_summary_table;
extern const TareFormat tare_format_table;
extern const TareFormat tare_format_unity_json;
extern const TareFormat tare_format_unity_log;
extern const TareFormat tare_format_unity_metrics;
extern const TareFormat tare_format_unity_xml;
extern const TareFormat tare_format_unreal;
extern const TareFormat tare_format_vitest;

/* A format comes before those whose test it would also pass. Tables come last, as they accept the most. */
static const TareFormat *const formats[] = {
  &tare_format_criterion,
  &tare_format_asv_machine,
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
  &tare_format_asv,
  &tare_format_benchmarktools,
  &tare_format_capframex,
  &tare_format_criterion_sample,
  &tare_format_calibrated,
  &tare_format_go_json,
  &tare_format_libtest_json,
  &tare_format_k6,
  &tare_format_json_table,
  &tare_format_name_value,
  &tare_format_unity_xml,
  &tare_format_catch2,
  &tare_format_phpbench,
  &tare_format_unity_log,
  &tare_format_junit,
  &tare_format_jmeter,
  &tare_format_k6_csv,
  &tare_format_criterion_csv,
  &tare_format_presentmon,
  &tare_format_mangohud,
  &tare_format_unreal,
  &tare_format_harness_report,
  &tare_format_go,
  &tare_format_libtest,
  &tare_format_run_summary_table,
  &tare_format_table,
  NULL,
};

const TareFormat *const *
tare_formats_list (void)
{
  return formats;
}

const TareFormat *
tare_formats_find (const char *id)
{
  for (const TareFormat *const *format = tare_formats_list (); *format != NULL; format++)
    if (g_strcmp0 ((*format)->id, id) == 0)
      return *format;
  return NULL;
}
