/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/policy/setting-keys.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/spelling.h"
#include "stats/sequential.h"

#define FIELD(member) offsetof (TareSettings, member), sizeof (((TareSettings *) NULL)->member)
#define LARGEST_PERCENT 1e6

static const TareKeyword methods[] = {
  { "auto", TARE_METHOD_NONE, N_ ("Automatic") },
  { "welch", TARE_METHOD_WELCH, N_ ("Welch t-test") },
  { "paired", TARE_METHOD_PAIRED, N_ ("Paired bootstrap") },
  { "calibrated", TARE_METHOD_CALIBRATED, N_ ("Calibrated") },
  { "sequential", TARE_METHOD_SEQUENTIAL, N_ ("Sequential") },
  { NULL },
};
static const TareKeyword pairings[] = {
  { "data", TARE_PAIR_BY_DATA, N_ ("As recorded") },
  { "order", TARE_PAIR_BY_ORDER, N_ ("In order") },
  { NULL },
};
static const TareKeyword directions[] = {
  { "auto", TARE_BETTER_UNKNOWN }, { "lower", TARE_BETTER_LOWER }, { "higher", TARE_BETTER_HIGHER }, { NULL }
};
static const TareKeyword booleans[] = {
  { "false", FALSE }, { "true", TRUE }, { "no", FALSE }, { "yes", TRUE }, { "off", FALSE },
  { "on", TRUE },     { "0", FALSE },   { "1", TRUE },   { NULL },
};

const TareSettingKey tare_setting_keys[] = {
  { "threshold", FIELD (threshold), TARE_SETTING_PERCENT, 0, LARGEST_PERCENT,
    .flag = { N_ ("PERCENT"), N_ ("The least change that counts, for every method") },
    .dialog = { TARE_METHOD_NONE, N_ ("Threshold"),
                N_ ("The smallest change that matters to you, for every method"), 0.5 } },
  { "method", FIELD (method), TARE_SETTING_CHOICE, .choices = methods,
    .flag = { N_ ("METHOD"), N_ ("Which method decides: auto, welch, paired, calibrated or sequential") },
    .dialog = { TARE_METHOD_NONE, N_ ("Deciding Method"),
                N_ ("Automatic takes the strongest that the data allows") } },
  { "min-change", FIELD (min_change), TARE_SETTING_QUANTITY,
    .flag = { N_ ("QUANTITY"), N_ ("The least absolute change that counts, such as 2us") } },
  { "confidence", FIELD (confidence), TARE_SETTING_PERCENT, 50, 99.99,
    .flag = { N_ ("PERCENT"), N_ ("The confidence of intervals (95)") },
    .dialog = { TARE_METHOD_NONE, N_ ("Confidence"),
                N_ ("Higher means wider intervals and fewer false alarms"), 1 } },
  { "exact-change", FIELD (exact_change), TARE_SETTING_PERCENT, 0, LARGEST_PERCENT,
    .dialog = { TARE_METHOD_NONE, N_ ("Exact Change"),
                N_ ("The smallest change that counts in figures without noise"), 0.5, TRUE } },

  { "welch-regression", FIELD (welch_regression), TARE_SETTING_PERCENT, 0, LARGEST_PERCENT,
    .dialog = { TARE_METHOD_NONE, N_ ("Regression Limit"),
                N_ ("For the t-test, a regression is surely at least this much worse"), 0.5, TRUE } },
  { "welch-far-end", FIELD (welch_far_end), TARE_SETTING_PERCENT, 0, LARGEST_PERCENT,
    .dialog = { TARE_METHOD_NONE, N_ ("Far-End Limit"),
                N_ ("Or it is surely worse, and perhaps by more than this"), 0.5, TRUE } },
  { "welch-improvement", FIELD (welch_improvement), TARE_SETTING_PERCENT, 0, LARGEST_PERCENT,
    .dialog = { TARE_METHOD_NONE, N_ ("Improvement Limit"),
                N_ ("For the t-test, an improvement is surely at least this much better"), 0.5, TRUE } },
  { "trim", FIELD (trim), TARE_SETTING_PERCENT, 0, 40,
    .dialog = { TARE_METHOD_WELCH, N_ ("Trimming"), N_ ("The share of the worst values that is left out"),
                1 } },
  { "min-runs", FIELD (min_runs), TARE_SETTING_COUNT, 2, 1e6,
    .dialog = { TARE_METHOD_WELCH, N_ ("Minimum Runs"), N_ ("With fewer runs a verdict is provisional"),
                1 } },

  { "pair-by", FIELD (pair_by), TARE_SETTING_CHOICE, .choices = pairings,
    .flag = { "order", N_ ("Pair run i with run i") },
    .dialog = { TARE_METHOD_PAIRED, N_ ("Pairing"),
                N_ ("In order, the first run of one side goes with the first of the other") } },
  { "run-value", FIELD (run_value), TARE_SETTING_CHOICE, .choices = tare_run_value_choices,
    .flag = { N_ ("VALUE"), N_ ("What stands for a run: p95, p99, median, mean, p25 or min") },
    .dialog = { TARE_METHOD_PAIRED, N_ ("Run Value"), N_ ("The one figure that stands for each run") } },
  { "estimate", FIELD (estimate), TARE_SETTING_CHOICE, .choices = tare_estimate_choices,
    .flag = { "mean|midmean", N_ ("How the changes of pairs combine") },
    .dialog = { TARE_METHOD_PAIRED, N_ ("Estimate"),
                N_ ("How pairs are averaged; the midmean uses the middle half") } },
  { "min-pairs", FIELD (min_pairs), TARE_SETTING_COUNT, 2, 1e6,
    .flag = { "N", N_ ("The pairs needed for a verdict (8)") },
    .dialog = { TARE_METHOD_PAIRED, N_ ("Minimum Pairs"), N_ ("With fewer pairs a row is inconclusive"),
                1 } },
  { "min-coverage", FIELD (min_coverage), TARE_SETTING_PERCENT, 0, 100,
    .flag = { N_ ("PERCENT"), N_ ("The share of its samples that a paired run needs (90)") },
    .dialog = { TARE_METHOD_PAIRED, N_ ("Minimum Coverage"),
                N_ ("The share of its expected samples that each run must hold"), 1 } },
  { "resamples", FIELD (resamples), TARE_SETTING_COUNT, 100, 1e6,
    .flag = { "N", N_ ("Bootstrap resamples (2000)") },
    .dialog = { TARE_METHOD_PAIRED, N_ ("Resamples"), N_ ("More give a steadier interval, and take longer"),
                500 } },

  { "max-spread", FIELD (max_spread), TARE_SETTING_PERCENT, 0, LARGEST_PERCENT,
    .dialog = { TARE_METHOD_CALIBRATED, N_ ("Maximum Spread"),
                N_ ("If a side’s timings scatter more, a row is inconclusive"), 0.5 } },
  { "min-slots", FIELD (min_slots), TARE_SETTING_COUNT, 4, 1e6 },
  { "min-slot-time", FIELD (min_slot_time), TARE_SETTING_QUANTITY },
  { "min-speedup", FIELD (min_speedup), TARE_SETTING_NUMBER, 1, 1e6,
    .flag = { "X", N_ ("The margin that a calibrated ratio should meet") } },

  { "find", FIELD (find), TARE_SETTING_PERCENT, 0.01, 100,
    .flag = { N_ ("PERCENT"), N_ ("Take pairs until a change of this size is found or ruled out") },
    .dialog = { TARE_METHOD_SEQUENTIAL, N_ ("Change to Find"),
                N_ ("A row is settled once it is worse, better or within this much"), 0.5 } },
  { "max-pairs", FIELD (max_pairs), TARE_SETTING_COUNT, 1, TARE_SEQUENTIAL_MOST_PAIRS,
    .flag = { "N", N_ ("The pairs after which --find gives up (120)") },
    .dialog = { TARE_METHOD_SEQUENTIAL, N_ ("Maximum Pairs"),
                N_ ("A row that these do not settle is inconclusive"), 10 } },

  { "budget", FIELD (budget), TARE_SETTING_QUANTITY },
  { "better", FIELD (better), TARE_SETTING_CHOICE, .choices = directions },
  { "was", FIELD (was), TARE_SETTING_TEXT, .is_for_rules = TRUE },
  { "accept", FIELD (accept), TARE_SETTING_ACCEPTANCE, 0, LARGEST_PERCENT },
  { "ignore", FIELD (ignore), TARE_SETTING_BOOLEAN },
  { "control", FIELD (control), TARE_SETTING_BOOLEAN, .is_for_rules = TRUE },
  { NULL },
};

const TareSettingKey *
tare_setting_key_find (const char *name, const char *const *other_keys, GError **error)
{
  TareNearestWord nearest = { 0 };

  for (const TareSettingKey *key = tare_setting_keys; key->name != NULL; key++)
    {
      if (g_str_equal (key->name, name))
        return key;
      tare_nearest_word_offer (&nearest, name, key->name);
    }
  for (; other_keys != NULL && *other_keys != NULL; other_keys++)
    tare_nearest_word_offer (&nearest, name, *other_keys);
  g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("There is no key “%s”. Did you mean “%s”?"), name,
               nearest.word);
  return NULL;
}

/* Reads a plain decimal number, and points @rest at what follows it and any space. Returns NAN if there is
 * none. A comma is refused, since "1,500" could be either of two numbers. */
static double
read_number (const char *text, const char **rest)
{
  char *end;
  double number = g_ascii_strtod (text, &end);
  gboolean is_plain = end > text && strspn (text, "0123456789.+-eE") >= (gsize) (end - text) && *end != ',';

  *rest = end + strspn (end, " \t");
  return is_plain && isfinite (number) ? number : NAN;
}

static double
read_percent (const char *text, const char **rest)
{
  double number = read_number (text, rest);

  if (**rest == '%')
    *rest += 1 + strspn (*rest + 1, " \t");
  return number;
}

static gboolean
is_in_range (const TareSettingKey *key, double number)
{
  return number >= key->least && number <= key->most;
}

static gboolean
parse_figure (const TareSettingKey *key, const char *text, void *field)
{
  const char *rest;
  double number = key->kind == TARE_SETTING_PERCENT ? read_percent (text, &rest) : read_number (text, &rest);

  if (key->kind == TARE_SETTING_NUMBER && g_str_equal (rest, "x"))
    rest++;
  if (*rest != '\0' || !is_in_range (key, number)
      || (key->kind == TARE_SETTING_COUNT && number != floor (number)))
    return FALSE;

  if (key->kind == TARE_SETTING_COUNT)
    *(guint *) field = (guint) number;
  else
    *(double *) field = key->kind == TARE_SETTING_PERCENT ? number / 100 : number;
  return TRUE;
}

static gboolean
parse_quantity (const char *text, GStringChunk *strings, TareQuantity *quantity)
{
  const char *rest;
  double factor, number = read_number (text, &rest);

  if (isnan (number) || number < 0 || g_ascii_isdigit (*rest) || *rest == '.' || strpbrk (rest, "#;") != NULL)
    return FALSE;
  quantity->unit = g_string_chunk_insert_const (strings, tare_unit_normalize (rest, &factor));
  quantity->value = number * factor;
  return TRUE;
}

static gboolean
parse_acceptance (const TareSettingKey *key, const char *text, GStringChunk *strings, TareSettings *settings)
{
  const char *reason;
  double percent = read_percent (text, &reason);

  /* Without the sign, "30 ms" would be 30% for the reason "ms". */
  if (!is_in_range (key, percent) || (*reason != '\0' && memchr (text, '%', reason - text) == NULL))
    return FALSE;
  settings->accept = percent / 100;
  settings->accept_reason = *reason != '\0' ? g_string_chunk_insert (strings, reason) : NULL;
  return TRUE;
}

static gboolean
parse_value (const TareSettingKey *key, const char *text, GStringChunk *strings, TareSettings *settings)
{
  void *field = G_STRUCT_MEMBER_P (settings, key->offset);

  switch (key->kind)
    {
    case TARE_SETTING_QUANTITY:
      return parse_quantity (text, strings, field);
    case TARE_SETTING_BOOLEAN:
      return tare_keywords_parse (booleans, key->name, text, field, NULL);
    case TARE_SETTING_ACCEPTANCE:
      return parse_acceptance (key, text, strings, settings);
    case TARE_SETTING_TEXT:
      *(const char **) field = g_string_chunk_insert (strings, text);
      return *text != '\0';
    default:
      return parse_figure (key, text, field);
    }
}

static char *
describe_allowed (const TareSettingKey *key)
{
  switch (key->kind)
    {
    case TARE_SETTING_PERCENT:
      return g_strdup_printf (_ ("Give a percentage from %.7g to %.7g, with a point for decimals."),
                              key->least, key->most);
    case TARE_SETTING_NUMBER:
      return g_strdup_printf (_ ("Give a number from %.7g to %.7g, with a point for decimals."), key->least,
                              key->most);
    case TARE_SETTING_COUNT:
      return g_strdup_printf (_ ("Give a whole number from %.7g to %.7g."), key->least, key->most);
    case TARE_SETTING_QUANTITY:
      return g_strdup (_ ("Give a number and its unit, such as “2.5 ms” or “64 kB”."));
    case TARE_SETTING_BOOLEAN:
      return g_strdup (_ ("Give “true” or “false”."));
    case TARE_SETTING_ACCEPTANCE:
      return g_strdup (_ ("Give a percentage with its sign, and then the reason."));
    default:
      return g_strdup (_ ("Give the name of a benchmark."));
    }
}

gboolean
tare_setting_key_parse (const TareSettingKey *key, const char *text, GStringChunk *strings,
                        TareSettings *settings, GError **error)
{
  g_autofree char *stripped = g_strstrip (g_strdup (text));

  if (key->kind == TARE_SETTING_CHOICE)
    return tare_keywords_parse (key->choices, key->name, stripped, G_STRUCT_MEMBER_P (settings, key->offset),
                                error);
  if (parse_value (key, stripped, strings, settings))
    return TRUE;

  g_autofree char *allowed = describe_allowed (key);

  return tare_refuse_value (key->name, stripped, allowed, error);
}

void
tare_setting_key_copy (const TareSettingKey *key, const TareSettings *from, TareSettings *to)
{
  memcpy (G_STRUCT_MEMBER_P (to, key->offset), G_STRUCT_MEMBER_P (from, key->offset), key->size);
  if (key->kind == TARE_SETTING_ACCEPTANCE)
    to->accept_reason = from->accept_reason;
}

double
tare_setting_key_get_number (const TareSettingKey *key, const TareSettings *settings)
{
  if (key->kind == TARE_SETTING_COUNT || key->kind == TARE_SETTING_CHOICE
      || key->kind == TARE_SETTING_BOOLEAN)
    return G_STRUCT_MEMBER (guint, settings, key->offset);
  return G_STRUCT_MEMBER (double, settings, key->offset) * (key->kind == TARE_SETTING_PERCENT ? 100 : 1);
}
