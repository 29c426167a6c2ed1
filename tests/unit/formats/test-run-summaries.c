/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/labels.h"
#include "support/reading.h"

#define RECORD(build, pair, rest) "{\"build\": \"" build "\", \"pair_id\": \"" pair "\", " rest "}"
#define OLD RECORD ("1.0", "p1", "\"scenario\": \"s\", \"event_id\": \"e1\", \"p95_ms\": 1.5")
#define NEW RECORD ("1.1", "p1", "\"scenario\": \"s\", \"event_id\": \"e2\", \"p95_ms\": 2")
#define BATCH(id, records) "{\"batch_id\": \"" id "\", \"runs\": [" records "]}"
#define BOTH "1.0> s:p95 ns p1(1500000); 1.1> s:p95 ns p1(2000000)"
#define ANONYMOUS RECORD ("b", "p", "\"p95_ms\": 1")

static const TestReadCase cases[] = {
  { "array", "[" OLD ",\n" NEW "]", BOTH },
  { "lines", OLD "\n\n" NEW "\n", BOTH },
  { "lines-in-a-log", "[INFO] starting\n" OLD "\nloading\n" NEW "\n", BOTH },
  { "batch", BATCH ("b", OLD "," NEW), BOTH },
  { "batches", BATCH ("b", OLD) "\n" BATCH ("c", NEW), BOTH },
  { "table", "Build;Pair ID;Scenario;p95 (ms);Notes\n1.0;p1;s;1,5;x\n1.1;p1;s;2000 us;\n", BOTH },
  { "numeric-ids", "{\"build\": 1.10, \"pair_id\": 7, \"p95_ms\": \"1\"}",
    "1.10> All runs:p95 ns 7(1000000)" },
  { "retried-event",
    OLD "\n" NEW "\n{\"p95_ms\": 1.50, \"event_id\": \"e1\", \"scenario\": \"s\", "
        "\"pair_id\": \"p1\", \"build\": \"1.0\", \"memory_mb\": null}",
    BOTH },
  { "retried-batch", BATCH ("b", ANONYMOUS) BATCH ("b", ANONYMOUS), "b> All runs:p95 ns p(1000000)" },
  { "duplicate-slot", ANONYMOUS ANONYMOUS, "b> All runs:p95 ns p(1000000) p(1000000)" },
  { "frames", RECORD ("b", "p", "\"frames_ms\": [1, 2, 3, 4, null], \"frame_budget_ms\": 3"),
    "b> All runs:p95 ns p(1000000 2000000 3000000 4000000 -1); All runs:over_budget_share extra p(0.25)" },
  { "frames-in-table", "build,pair_id,frames_ms\nb,p,\"[1.5, 2]\"\nb,q,1 2\n",
    "b> All runs:p95 ns p(1500000 2000000) q(1000000 2000000)" },
  { "extras",
    RECORD ("b", "p", "\"p95_ms\": 1, \"memory_mb\": 2, \"gc_alloc_bytes\": 3, \"scene_load_ms\": 4"),
    "b> All runs:p95 ns p(1000000); All runs:memory B extra p(2000000); All runs:gc_alloc B extra p(3); All "
    "runs:scene_load ns extra p(4000000)" },
  { "unmeasured-gc", RECORD ("b", "p", "\"p95_ms\": 1, \"gc_alloc_bytes\": 0"),
    "b> All runs:p95 ns p(1000000)" },
  { "measured-gc", RECORD ("b", "p", "\"p95_ms\": 1, \"gc_alloc_bytes\": 0, \"gc_alloc_available\": true"),
    "b> All runs:p95 ns p(1000000); All runs:gc_alloc B extra p(0)" },
  { "non-finite", ANONYMOUS RECORD ("b", "q", "\"p95_ms\": NaN"), "b> All runs:p95 ns p(1000000) q(-1)" },

  { "changed-event", OLD "\n" RECORD ("1.1", "p1", "\"event_id\": \"e1\", \"p95_ms\": 1.5"),
    "!data.txt:2: The event “e1”" },
  { "changed-batch", BATCH ("b", OLD) BATCH ("b", NEW), "!The batch “b”" },
  { "no-pair", OLD "\n{\"build\": \"b\", \"p95_ms\": 1}", "!data.txt:2: This run summary has no “pair_id”" },
  { "no-p95", RECORD ("b", "p", "\"p95_ms\": null"), "!has no “p95_ms”" },
  { "no-build-column", "pair_id,p95_ms\np,1\n", "!has no “build”" },
  { "negative", RECORD ("b", "p", "\"p95_ms\": -1"), "!“p95_ms” is negative" },
  { "text", RECORD ("b", "p", "\"p95_ms\": \"fast\""), "!“p95_ms” has a value of the wrong kind" },
  { "frames-with-commas", "build;pair_id;frames_ms\nb;p;16,5 17,2\n", "!frames_ms is not a list" },
  { "truncated", OLD "\n{\"build\": \"1.1\", \"pa", "!data.txt:2: The JSON ends early" },
  { "broken-line", OLD "\n{\"build\": \"1.1\", \"pa\n" NEW, "!data.txt:2:" },
  { "headless-line", OLD "\nid\": \"p1\", \"p95_ms\": 2}\n" NEW,
    "!data.txt:2: This line is not a whole JSON record" },
  { "empty-batch", BATCH ("b", ""), "!holds no results" },
};

static const TareSeries *
get_first_series (const TareReading *reading)
{
  return tare_result_set_get_series (tare_reading_get_set (reading, 0), 0);
}

static void
test_run_details (void)
{
  g_autoptr (TareReading) reading =
      test_read_text (RECORD ("b", "p",
                              "\"p95_ms\": 1, \"samples\": 480, \"expected_samples\": 600, \"order\": 2, "
                              "\"origin\": \"synthetic_demo\", \"frame_budget_ms\": 16"));
  const TareSeries *series = get_first_series (reading);
  const TareRun *run = tare_series_get_run (series, 0);

  g_assert_cmpint (series->flags, ==, TARE_SERIES_FRAMES | TARE_SERIES_SYNTHETIC);
  g_assert_cmpfloat (series->frame_budget, ==, 16e6);
  g_assert_cmpfloat (tare_run_get_coverage (run), ==, 0.8);
  g_assert_cmpint (run->order, ==, 2);
  g_assert_null (run->batch);
}

static void
test_names_never_collide (void)
{
  static const char *const parts[] = { "",    "a",   "-",         "/",         "a / a",
                                       "a /", "/ a", "\\\"a\\\"", "\\\"-\\\"", "All runs" };
  const guint n = G_N_ELEMENTS (parts);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < n * n * n; i++)
    g_string_append_printf (
        text, RECORD ("b", "p", "\"p95_ms\": 1, \"scenario\": \"%s\", \"scene\": \"%s\", \"device\": \"%s\""),
        parts[i % n], parts[i / n % n], parts[i / n / n]);

  g_autoptr (TareReading) reading = test_read_text (text->str);

  g_assert_cmpuint (tare_reading_get_set (reading, 0)->series->len, ==, n * n * n);
  for (guint i = 0; i < n * n * n; i++)
    for (guint label = 0, rest = i; label < TARE_N_LABELS; label++, rest /= n)
      {
        const TareSeries *series = tare_result_set_get_series (tare_reading_get_set (reading, 0), i);
        g_autofree char *expected = *parts[rest % n] != '\0' ? g_strcompress (parts[rest % n]) : NULL;
        g_autofree char *value = tare_series_copy_label (series, label);

        g_assert_cmpstr (value, ==, expected);
      }
}

static void
test_digests_follow_content (void)
{
  g_autoptr (TareReading) batch = test_read_text (BATCH ("b", OLD "," NEW));
  g_autoptr (TareReading) reordered = test_read_text (BATCH ("b", NEW ",\n" OLD));
  g_autoptr (TareReading) shorter = test_read_text (BATCH ("b", OLD));
  g_autoptr (TareReading) table =
      test_read_text ("event_id,build,pair_id,scenario,p95_ms\ne1,1.0,p1,s,1.50\n");

  g_assert_cmpstr (batch->batch_id, ==, "b");
  g_assert_cmpstr (batch->batch_digest, ==, reordered->batch_digest);
  g_assert_cmpstr (batch->batch_digest, !=, shorter->batch_digest);
  g_assert_null (table->batch_id);
  g_assert_cmpstr (tare_series_get_run (get_first_series (table), 0)->event_digest, ==,
                   tare_series_get_run (get_first_series (batch), 0)->event_digest);

  /* Stores keep digests, so a later release must compute the same. This one is from Python's hashlib. */
  g_assert_cmpstr (tare_series_get_run (get_first_series (table), 0)->event_digest, ==,
                   "7f2e020ab3943c5a75629ae7839b103918672d5d92361b1a03460c34ce6f3b42");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_read_cases ("/run-summaries", cases, G_N_ELEMENTS (cases));
  g_test_add_func ("/run-summaries/run-details", test_run_details);
  g_test_add_func ("/run-summaries/names-never-collide", test_names_never_collide);
  g_test_add_func ("/run-summaries/digests-follow-content", test_digests_follow_content);
  return g_test_run ();
}
