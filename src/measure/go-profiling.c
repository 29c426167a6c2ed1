/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/go-profiling.h"

#include <math.h>
#include <string.h>

#include "measure/filter.h"
#include "model/unit.h"

/* In ns. Go takes 100 samples a second. */
#define RUN_TIME 5e8

/* What the flags of @words start with, or NULL if they are not Go's. */
static const char *
find_prefix (const char *const *words)
{
  g_autofree char *program = g_path_get_basename (words[0]);

  if (g_str_equal (program, "go") && g_strcmp0 (words[1], "test") == 0)
    return "-";
  for (; *words != NULL; words++)
    if (g_str_has_prefix (*words, "-test.bench"))
      return "-test.";
  return NULL;
}

/* How many words from @word on set a flag that is to be replaced. */
static guint
measure_replaced_flag (const char *const *word)
{
  static const char *const flags[] = { "bench", "benchtime", "count", "cpuprofile", "o", NULL };
  const char *start = *word + strspn (*word, "-");
  g_autofree char *name = g_strndup (start, strcspn (start, "="));

  if (start == *word
      || !g_strv_contains (flags, g_str_has_prefix (name, "test.") ? name + strlen ("test.") : name))
    return 0;
  return strchr (start, '=') == NULL && word[1] != NULL ? 2 : 1;
}

static void
add_flag (GStrvBuilder *builder, const char *prefix, const char *name, const char *value)
{
  g_autofree char *flag = g_strconcat (prefix, name, NULL);

  g_strv_builder_add_many (builder, flag, value, NULL);
}

static char *
format_count (double duration)
{
  double count = ceil (RUN_TIME / duration), rounding = pow (10, floor (log10 (count)));

  return g_strdup_printf ("%.0fx", round (count / rounding) * rounding);
}

GStrv
tare_go_words_for_profiling (const char *const *words, const TareSeries *series, double duration)
{
  const char *prefix = *words != NULL ? find_prefix (words) : NULL;

  if (prefix == NULL || !tare_unit_is_time (series->unit) || !(duration > 0)
      || g_strv_contains (words, "-args"))
    return NULL;

  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GPtrArray) benchmarks = g_ptr_array_new ();
  const char *package = series->identity != NULL ? tare_identity_get (series->identity, "package") : NULL;

  for (guint n_replaced; *words != NULL; words += MAX (n_replaced, 1))
    if ((n_replaced = measure_replaced_flag (words)) == 0)
      /* Go profiles one package at a time. */
      g_strv_builder_add (builder, package != NULL && g_str_has_suffix (*words, "/...") ? package : *words);
  g_ptr_array_add (benchmarks, (gpointer) series);

  g_autofree char *pattern = tare_filter_spell (TARE_HARNESS_GO, "", benchmarks);
  g_autofree char *count = format_count (duration);

  add_flag (builder, prefix, "bench", pattern);
  add_flag (builder, prefix, "benchtime", count);
  add_flag (builder, prefix, "cpuprofile", TARE_GO_PROFILE);

  /* It would leave its program in the user's folder. */
  if (g_str_equal (prefix, "-"))
    add_flag (builder, prefix, "o", "/dev/null");
  return g_strv_builder_end (builder);
}
