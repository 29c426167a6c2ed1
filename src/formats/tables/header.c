/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/tables/header.h"

#include <string.h>

#include "formats/decode/text.h"
#include "model/unit.h"

#define MAX_UNIT_LENGTH 31

static gboolean
is_unit (const char *text)
{
  return tare_unit_get_better (text) != TARE_BETTER_UNKNOWN;
}

/* After a mere space or underscore, as in "time_min" or "plan B", these are words rather than units. */
static gboolean
is_doubtful_unit (const char *text)
{
  static const char *const words[] = { "min", "b", "h", "day", "days", "hour", "ps", NULL };

  return tare_text_is_one_of (text, words);
}

char *
tare_header_get_bare_unit (const char *text)
{
  gsize length = strlen (text);
  gboolean is_bracketed =
      length > 2 && strchr ("([", text[0]) != NULL && strchr (")]", text[length - 1]) != NULL;
  g_autofree char *unit = is_bracketed ? g_strstrip (g_strndup (text + 1, length - 2)) : g_strdup (text);

  return length <= MAX_UNIT_LENGTH && strpbrk (unit, " ([") == NULL && is_unit (unit)
             ? g_steal_pointer (&unit)
             : NULL;
}

/* Returns where the unit at the end of @header may start. */
static const char *
find_unit_start (const char *header)
{
  const char *end = header + strlen (header);
  const char *marks = end > header && strchr (")]", end[-1]) != NULL ? "([" : " _-";

  for (const char *p = end; p > header; p--)
    if (strchr (marks, p[-1]) != NULL)
      return *marks == '(' ? p - 1 : p;

  /* As in "TimeMs". */
  for (const char *p = end - 1; p > header; p--)
    if (g_ascii_isupper (*p) && g_ascii_islower (p[-1]) && p[1] != '\0')
      return p;
  return end;
}

static void
split_at_unit (const char *header, char **word, char **unit)
{
  const char *start = find_unit_start (header);
  gboolean is_bracketed = *start == '(' || *start == '[';
  const char *end = start;

  while (end > header && strchr (" _-,/", end[-1]) != NULL)
    end--;
  *word = g_strndup (header, end - header);
  *unit = is_bracketed || !is_doubtful_unit (start) ? tare_header_get_bare_unit (start) : NULL;

  /* The capital of "heapMb" only starts a word: these are no megabits. */
  if (*unit != NULL && !is_bracketed && start > header && g_ascii_isalpha (start[-1])
      && g_str_has_suffix (*unit, "b"))
    **unit = g_ascii_tolower (**unit);

  /* In brackets after "value", anything is a unit. After a benchmark's name it could be a parameter. */
  if (*unit == NULL && is_bracketed && strlen (start) > 2 && tare_text_is_same_word (*word, "value"))
    *unit = g_strndup (start + 1, strlen (start) - 2);
  if (*unit == NULL || **word == '\0')
    {
      g_free (*word);
      *word = g_strdup (header);
    }
  if (*unit == NULL && !is_doubtful_unit (header))
    *unit = tare_header_get_bare_unit (header);
}

static const char *
find_last_word (const char *text)
{
  const char *p = text + strlen (text);

  while (p > text && strchr (" _-", p[-1]) == NULL && !(g_ascii_isupper (*p) && g_ascii_islower (p[-1])))
    p--;
  return p;
}

/* Returns the last word of @text, which loses it. */
static char *
take_last_word (char *text)
{
  gsize start = find_last_word (text) - text;
  char *word = g_strdup (text + start);

  while (start > 0 && strchr (" _-", text[start - 1]) != NULL)
    start--;
  text[start] = '\0';
  return word;
}

/* "ops_per_sec" and "throughput_mb_s" end in a unit of time, but are rates. */
static void
join_rate (const char *header, char **word, char **unit)
{
  static const char *const amounts[] = { "ops", "req", "kb", "mb", "gb", "kib", "mib", "gib", "bytes", NULL };
  g_autofree char *rest = g_strdup (*word);
  g_autofree char *last = take_last_word (rest);
  gboolean is_per = tare_text_is_same_word (last, "per") && *rest != '\0';
  double factor;

  if (!tare_unit_is_time (tare_unit_normalize (*unit, &factor))
      || !(is_per
           || (factor == 1e9 && *rest != '\0' && tare_text_is_one_of (last, amounts)
               && strpbrk (header, "([") == NULL)))
    return;

  g_autofree char *amount = is_per ? take_last_word (rest) : g_steal_pointer (&last);
  g_autofree char *period = *unit;

  *unit = g_strconcat (amount, "/", period, NULL);
  g_free (*word);
  *word = g_strdup (*rest != '\0' ? rest : header);
}

void
tare_header_split (const char *header, char **word, char **unit)
{
  g_autoptr (GString) folded = g_string_new (header);

  g_string_replace (folded, "（", "(", 0);
  g_string_replace (folded, "）", ")", 0);
  split_at_unit (folded->str, word, unit);
  if (*unit == NULL)
    {
      g_free (*word);
      *word = g_strdup (header);
    }
  else
    join_rate (header, word, unit);
}
