/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/describe.h"
#include "formats/format.h"
#include "formats/harnesses/libtest/suites.h"

/* Cargo's own messages, which have a reason, may come first. */
static gboolean
recognise (const TareInput *input)
{
  TARE_JSON_FOREACH (event, input->json)
    if (!tare_json_has (event, "reason"))
      return (tare_json_has_string (event, "type", "suite") && tare_json_has (event, "test_count"))
             || (tare_json_has_string (event, "type", "bench") && tare_json_has (event, "deviation"));
  return FALSE;
}

static gboolean
read_test (TareLibtestSuites *suites, const char *name, const TareJson *event, GError **error)
{
  const char *message = tare_json_get_string (event, "message");
  const char *output = tare_json_get_string (event, "stdout");

  /* Despite its key, the rate is in millions of bytes. */
  const TareLibtestFigures figures = { tare_json_get_number (event, "median"),
                                       tare_json_get_number (event, "deviation"), NAN,
                                       tare_json_get_number (event, "mib_per_second") };

  if (tare_json_has_string (event, "type", "bench"))
    return tare_libtest_suites_add (suites, name, TARE_LIBTEST_MEASURED, &figures, NULL, error);
  if (tare_json_has_string (event, "event", "ignored"))
    return tare_libtest_suites_add (suites, name, TARE_LIBTEST_IGNORED, NULL, message, error);
  if (!tare_json_has_string (event, "event", "failed"))
    return tare_libtest_suites_add (suites, name, TARE_LIBTEST_PASSED, NULL, NULL, error);
  if (!tare_libtest_suites_add (suites, name, TARE_LIBTEST_FAILED, NULL, message, error))
    return FALSE;
  if (output != NULL)
    tare_libtest_suites_explain (suites, name, tare_lines_begin (output, strlen (output)));
  return TRUE;
}

/* A test that started and never ended took its process with it. */
static gboolean
end_suite (TareLibtestSuites *suites, const char **running, GError **error)
{
  const char *name = g_steal_pointer (running);

  if (name != NULL && !tare_libtest_suites_add (suites, name, TARE_LIBTEST_FAILED, NULL, NULL, error))
    return FALSE;
  tare_libtest_suites_start (suites, NULL);
  return TRUE;
}

static gboolean
read_results (TareInput *input, GError **error)
{
  g_autoptr (TareLibtestSuites) suites = tare_libtest_suites_new (input);
  const char *running = NULL;

  TARE_JSON_FOREACH (event, input->json)
    {
      if (tare_json_has_string (event, "type", "suite") && !end_suite (suites, &running, error))
        return FALSE;
      if ((!tare_json_has_string (event, "type", "test") && !tare_json_has_string (event, "type", "bench"))
          || tare_json_has_string (event, "event", "timeout"))
        continue;

      const char *name = tare_require_name (input, event, "name", error);

      running = tare_json_has_string (event, "event", "started") ? name : NULL;
      if (name == NULL || (running == NULL && !read_test (suites, name, event, error)))
        return FALSE;
    }
  return end_suite (suites, &running, error) && tare_libtest_suites_finish (suites, error);
}

const TareFormat tare_format_libtest_json = {
  "libtest-json", N_ ("Rust benchmarks as libtest’s JSON"), TARE_SYNTAX_JSON_LINES, recognise, read_results,
};
