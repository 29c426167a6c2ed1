/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/policy/setting-keys.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/spelling.h"

typedef enum
{
  VALUE_PERCENT,
  VALUE_NUMBER,
  VALUE_COUNT,
  VALUE_QUANTITY,
  VALUE_CHOICE,
  VALUE_BOOLEAN,
  VALUE_TEXT,
  VALUE_ACCEPTANCE,
} ValueKind;

struct TareSettingKey
{
  const char *name;
  gsize offset;
  gsize size;
  ValueKind kind;
  double least; /* as the user writes it, so in percent for a share */
  double most;
  const char *choices[7]; /* in the order of the enumeration */
};

#define FIELD(member) offsetof (TareSettings, member), sizeof (((TareSettings *) NULL)->member)
#define LARGEST_PERCENT 1e6

static const TareSettingKey keys[] = {
  { "method", FIELD (method), VALUE_CHOICE, .choices = { "auto", "welch", "paired", "calibrated" } },
  { "threshold", FIELD (threshold), VALUE_PERCENT, 0, LARGEST_PERCENT },
  { "confidence", FIELD (confidence), VALUE_PERCENT, 50, 99.99 },
  { "min-change", FIELD (min_change), VALUE_QUANTITY },
  { "trim", FIELD (trim), VALUE_PERCENT, 0, 40 },
  { "min-runs", FIELD (min_runs), VALUE_COUNT, 2, 1e6 },
  { "welch-regression", FIELD (welch_regression), VALUE_PERCENT, 0, LARGEST_PERCENT },
  { "welch-far-end", FIELD (welch_far_end), VALUE_PERCENT, 0, LARGEST_PERCENT },
  { "welch-improvement", FIELD (welch_improvement), VALUE_PERCENT, 0, LARGEST_PERCENT },
  { "exact-change", FIELD (exact_change), VALUE_PERCENT, 0, LARGEST_PERCENT },
  { "pair-by", FIELD (pair_by), VALUE_CHOICE, .choices = { "data", "order" } },
  { "run-value", FIELD (run_value), VALUE_CHOICE,
    .choices = { "auto", "p95", "p99", "median", "mean", "min" } },
  { "estimate", FIELD (estimate), VALUE_CHOICE, .choices = { "auto", "mean", "midmean" } },
  { "min-pairs", FIELD (min_pairs), VALUE_COUNT, 2, 1e6 },
  { "min-coverage", FIELD (min_coverage), VALUE_PERCENT, 0, 100 },
  { "resamples", FIELD (resamples), VALUE_COUNT, 100, 1e6 },
  { "max-spread", FIELD (max_spread), VALUE_PERCENT, 0, LARGEST_PERCENT },
  { "min-slots", FIELD (min_slots), VALUE_COUNT, 4, 1e6 },
  { "min-slot-time", FIELD (min_slot_time), VALUE_QUANTITY },
  { "min-speedup", FIELD (min_speedup), VALUE_NUMBER, 1, 1e6 },
  { "budget", FIELD (budget), VALUE_QUANTITY },
  { "better", FIELD (better), VALUE_CHOICE, .choices = { "auto", "lower", "higher" } },
  { "was", FIELD (was), VALUE_TEXT },
  { "accept", FIELD (accept), VALUE_ACCEPTANCE, 0, LARGEST_PERCENT },
  { "ignore", FIELD (ignore), VALUE_BOOLEAN },
  { "control", FIELD (control), VALUE_BOOLEAN },
};

const TareSettingKey *
tare_setting_key_find (const char *name, const char *const *other_keys, GError **error)
{
  TareNearestWord nearest = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    if (g_str_equal (keys[i].name, name))
      return &keys[i];

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    tare_nearest_word_offer (&nearest, name, keys[i].name);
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
  double number = key->kind == VALUE_PERCENT ? read_percent (text, &rest) : read_number (text, &rest);

  if (key->kind == VALUE_NUMBER && g_str_equal (rest, "x"))
    rest++;
  if (*rest != '\0' || !is_in_range (key, number) || (key->kind == VALUE_COUNT && number != floor (number)))
    return FALSE;

  if (key->kind == VALUE_COUNT)
    *(guint *) field = (guint) number;
  else
    *(double *) field = key->kind == VALUE_PERCENT ? number / 100 : number;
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
parse_choice (const char *const *choices, const char *text, int *choice)
{
  for (int i = 0; choices[i] != NULL; i++)
    if (g_ascii_strcasecmp (choices[i], text) == 0)
      {
        *choice = i;
        return TRUE;
      }
  return FALSE;
}

static gboolean
parse_boolean (const char *text, gboolean *value)
{
  static const char *const spellings[] = { "false", "true", "no", "yes", "off", "on", "0", "1", NULL };
  int index;

  if (!parse_choice (spellings, text, &index))
    return FALSE;
  *value = index % 2;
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
    case VALUE_QUANTITY:
      return parse_quantity (text, strings, field);
    case VALUE_CHOICE:
      return parse_choice (key->choices, text, field);
    case VALUE_BOOLEAN:
      return parse_boolean (text, field);
    case VALUE_ACCEPTANCE:
      return parse_acceptance (key, text, strings, settings);
    case VALUE_TEXT:
      *(const char **) field = g_string_chunk_insert (strings, text);
      return *text != '\0';
    default:
      return parse_figure (key, text, field);
    }
}

static char *
describe_allowed (const TareSettingKey *key)
{
  g_autofree char *choices = g_strjoinv (", ", (char **) key->choices);

  switch (key->kind)
    {
    case VALUE_PERCENT:
      return g_strdup_printf (_ ("Give a percentage from %.7g to %.7g, with a point for decimals."),
                              key->least, key->most);
    case VALUE_NUMBER:
      return g_strdup_printf (_ ("Give a number from %.7g to %.7g, with a point for decimals."), key->least,
                              key->most);
    case VALUE_COUNT:
      return g_strdup_printf (_ ("Give a whole number from %.7g to %.7g."), key->least, key->most);
    case VALUE_QUANTITY:
      return g_strdup (_ ("Give a number and its unit, such as “2.5 ms” or “64 kB”."));
    case VALUE_CHOICE:
      return g_strdup_printf (_ ("Give one of these: %s."), choices);
    case VALUE_BOOLEAN:
      return g_strdup (_ ("Give “true” or “false”."));
    case VALUE_ACCEPTANCE:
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

  if (parse_value (key, stripped, strings, settings))
    return TRUE;

  g_autofree char *allowed = describe_allowed (key);

  /* Translators: a value, the name of a setting, and a sentence that says what is allowed. */
  g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("“%s” is not a value for %s. %s"), stripped, key->name,
               allowed);
  return FALSE;
}

void
tare_setting_key_copy (const TareSettingKey *key, const TareSettings *from, TareSettings *to)
{
  memcpy (G_STRUCT_MEMBER_P (to, key->offset), G_STRUCT_MEMBER_P (from, key->offset), key->size);
  if (key->kind == VALUE_ACCEPTANCE)
    to->accept_reason = from->accept_reason;
}

double
tare_setting_key_get_number (const TareSettingKey *key, const TareSettings *settings)
{
  if (key->kind == VALUE_COUNT || key->kind == VALUE_CHOICE)
    return G_STRUCT_MEMBER (guint, settings, key->offset);
  return G_STRUCT_MEMBER (double, settings, key->offset) * (key->kind == VALUE_PERCENT ? 100 : 1);
}

void
tare_setting_key_get_range (const TareSettingKey *key, double *least, double *most)
{
  *least = key->least;
  *most = key->most;
}

const char *
tare_setting_key_get_choice (const TareSettingKey *key, guint index)
{
  return key->choices[index];
}
