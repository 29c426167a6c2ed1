/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/tables/vocabulary.h"

#include <string.h>

#include "formats/decode/text.h"

#define MAX_HEADER_LENGTH 200

static const char *const settings[] = {
  "threads",    "thread",    "workers", "processes", "procs",          "cores",       "cpus",
  "nodes",      "ranks",     "clients", "users",     "connections",    "concurrency", "parallelism",
  "variant",    "algorithm", "algo",    "impl",      "implementation", "method",      "function",
  "operation",  "op",        "mode",    "config",    "configuration",  "preset",      "quality",
  "resolution", "backend",   "engine",  "compiler",  "dataset",        "workload",    "input",
  "scenario",   "scene",     "case",    NULL
};
static const char *const amounts[] = { "size",  "n",      "length", "len",   "elements", "items",   "rows",
                                       "width", "height", "depth",  "level", "scale",    "payload", NULL };
static const char *const circumstances[] = {
  "host",   "origin",  "hostname",   "machine", "runner", "commit", "sha",     "hash",       "revision",
  "rev",    "branch",  "tag",        "version", "build",  "job",    "pid",     "id",         "uuid",
  "seed",   "session", "experiment", "run",     "repeat", "fork",   "process", "invocation", "launch",
  "status", "result",  "user",       "file",    "path",   NULL
};
static const char *const outcomes[] = {
  "note",         "notes",  "comment",     "comments",    "remark",      "remarks", "description", "message",
  "slot",         "batch",  "position",    "iterations",  "loops",       "samples", "count",       "cycles",
  "instructions", "allocs", "allocations", "gc",          "collections", "errors",  "failures",    "misses",
  "faults",       "memory", "rss",         "temperature", "temp",        "battery", "checksum",    NULL
};
static const char *const counters[] = { "attempt", "replicate", "idx",      "index",      "seq", "sequence",
                                        "trial",   "iteration", "iter",     "repetition", "rep", "round",
                                        "sample",  "timestamp", "datetime", "date",       NULL };

static const char *const faults[] = { "error",  "errors",  "failure",  "failures", "fail",  "miss",
                                      "misses", "fault",   "faults",   "drop",     "drops", "dropped",
                                      "loss",   "timeout", "timeouts", NULL };
static const char *const costs[] = { "time",     "duration",    "elapsed", "latency",      "runtime", "delay",
                                     "overhead", "cost",        "memory",  "rss",          "heap",    "alloc",
                                     "allocs",   "allocations", "cycles",  "instructions", NULL };
static const char *const gains[] = { "throughput", "bandwidth", "goodput", "speed",    "speedup",    "score",
                                     "rate",       "ops",       "flops",   "mflops",   "gflops",     "tflops",
                                     "mops",       "mips",      "ips",     "accuracy", "efficiency", NULL };

/* Returns the words of @header in lower case; there is at least one, which may be empty. */
static GStrv
split_words (const char *header)
{
  g_autoptr (GString) words = g_string_new (NULL);

  for (const char *p = header; *p != '\0' && p - header < MAX_HEADER_LENGTH; p++)
    {
      if (!g_ascii_isalnum (*p))
        continue;
      if (words->len > 0 && (!g_ascii_isalnum (p[-1]) || (g_ascii_isupper (*p) && g_ascii_islower (p[-1]))))
        g_string_append_c (words, ' ');
      g_string_append_c (words, g_ascii_tolower (*p));
    }
  return words->len > 0 ? g_strsplit (words->str, " ", -1) : g_strdupv ((char *[]){ words->str, NULL });
}

static gboolean
has_any (char **words, const char *const *wanted)
{
  while (*words != NULL && !g_strv_contains (wanted, *words))
    words++;
  return *words != NULL;
}

const char *
tare_header_get_parameter_key (const char *header)
{
  static const char *const prefixes[] = { "param", "params", "parameter", "parameters", NULL };
  gsize length = strcspn (header, "_ .:");
  g_autofree char *prefix = g_strndup (header, length);

  return header[length] != '\0' && header[length + 1] != '\0' && tare_text_is_one_of (prefix, prefixes)
             ? header + length + 1
             : header;
}

static TareTopic
get_word_topic (const char *word)
{
  static const char *const metrics[] = { "metric", "measure",   "measurement", "statistic",
                                         "stat",   "aggregate", NULL };
  static const char *const *const lists[] = {
    [TARE_TOPIC_SETTING] = settings, [TARE_TOPIC_AMOUNT] = amounts,
    [TARE_TOPIC_METRIC] = metrics,   [TARE_TOPIC_CIRCUMSTANCE] = circumstances,
    [TARE_TOPIC_OUTCOME] = outcomes, [TARE_TOPIC_COUNTER] = counters,
  };

  for (TareTopic topic = TARE_TOPIC_SETTING; topic <= TARE_TOPIC_COUNTER; topic++)
    if (g_strv_contains (lists[topic], word))
      return topic;
  return tare_text_get_statistic (word) != TARE_STATISTIC_NONE ? TARE_TOPIC_OUTCOME : TARE_TOPIC_UNKNOWN;
}

/* The last word decides, as in "block size", unless it says as little as in "thread count". */
TareTopic
tare_header_get_topic (const char *header)
{
  static const char *const fillers[] = { "count", "name", "number", "no", "num", "type", NULL };
  g_auto (GStrv) words = split_words (header);
  guint last = g_strv_length (words) - 1;

  if (tare_header_get_parameter_key (header) != header)
    return TARE_TOPIC_DECLARED;
  if (g_str_has_suffix (header, "%"))
    return TARE_TOPIC_OUTCOME;

  TareTopic topic =
      get_word_topic (words[last > 0 && g_strv_contains (fillers, words[last]) ? last - 1 : last]);

  /* A "cell index" may be anything, and an "iteration count" does not number the rows. */
  if (topic == TARE_TOPIC_COUNTER && last > 0
      && (get_word_topic (words[0]) != TARE_TOPIC_COUNTER || g_str_equal (words[last], "count")))
    return TARE_TOPIC_CIRCUMSTANCE;
  return topic;
}

/* "ops_per_min" and "ns_per_op" are units in all but spelling. */
static TareBetter
get_better_of_ratio (char **words)
{
  for (; words[0] != NULL && words[1] != NULL && words[2] != NULL; words++)
    if (g_str_equal (words[1], "per"))
      {
        g_autofree char *unit = g_strconcat (words[0], "/", words[2], NULL);

        return tare_unit_get_better (unit);
      }
  return TARE_BETTER_UNKNOWN;
}

TareBetter
tare_header_get_better (const char *header, const char *unit)
{
  TareBetter better = tare_unit_get_better (unit);

  if (better == TARE_BETTER_LOWER)
    return better;

  g_auto (GStrv) words = split_words (header);
  g_auto (GStrv) unit_words = split_words (unit);
  const char *last = words[g_strv_length (words) - 1];

  if (has_any (unit_words, faults))
    return TARE_BETTER_LOWER;
  if (better != TARE_BETTER_UNKNOWN)
    return better;
  if (has_any (words, faults) || has_any (words, costs))
    return g_str_equal (last, "throughput") ? TARE_BETTER_HIGHER : TARE_BETTER_LOWER;
  if (g_strv_contains (gains, last) || g_strv_contains ((const char *const *) words, "throughput")
      || has_any (unit_words, gains) || tare_unit_get_better (last) == TARE_BETTER_HIGHER)
    return TARE_BETTER_HIGHER;
  return get_better_of_ratio (words);
}

TareStatisticKind
tare_text_get_statistic (const char *text)
{
  static const char *const centres[] = { "mean", "average", "avg", "median", "geomean", NULL };
  static const char *const bounds[] = { "min", "minimum", "max", "maximum", "q1", "q3", NULL };
  static const char *const spreads[] = {
    "stddev", "stdev", "std", "sd", "deviation", "standard deviation", "variance", "stderr",
    "sem",    "mad",   "iqr", "cv", NULL
  };
  gsize length = strlen (text);

  if (tare_text_is_one_of (text, centres))
    return TARE_STATISTIC_CENTRE;
  if (tare_text_is_one_of (text, spreads))
    return TARE_STATISTIC_SPREAD;
  /* "p1" to "p12" are more likely pairs than percentiles. */
  if (tare_text_is_one_of (text, bounds)
      || (length > 2 && (g_ascii_strncasecmp (text, "p9", 2) == 0 || g_ascii_strcasecmp (text, "p50") == 0)
          && strspn (text + 1, "0123456789.") == length - 1))
    return TARE_STATISTIC_BOUND;
  return TARE_STATISTIC_NONE;
}
