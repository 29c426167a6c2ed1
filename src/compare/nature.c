/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/nature.h"

#include <math.h>
#include <string.h>

/* These tell how full the memory got, which depends on the collector, the allocator and the system. */
static const char *const levels[] = {
  " peak",
  " peakmem ",
  " rss ",
  " maxrss ",
  " vmrss ",
  " resident ",
  " hwm ",
  " vmhwm ",
  " high water",
  " pss ",
  " uss ",
  " vsz ",
  " working set ",
  " private bytes ",
  " reserved ",
  " committed ",
  " max mem",
  " max heap ",
  " max bytes ",
  " maximum mem",
  " total allocated memory ",
  NULL,
};

/* So do these, unless the same name speaks of allocation. */
static const char *const memories[] = {
  " mem ", " memory ", " heap ", " ram ", " vram ", " footprint ", NULL
};

static const char *const allocations[] = { " alloc", " malloc", NULL };

/* "Alloc" alone may as well name a benchmark of an allocator. */
static const char *const allocation_counts[] = {
  " allocs ",           " mallocs ",           " allocations ",       " alloc count ",
  " allocation count ", " allocated objects ", " objects allocated ", NULL
};

/* "peakRSS_kb" gives " peak rss kb ". */
static char *
spell_words (const char *text)
{
  GString *words = g_string_new (" ");

  for (const char *p = text; *p != '\0'; p++)
    {
      if (p > text && g_ascii_isupper (*p)
          && (g_ascii_islower (p[-1]) || (g_ascii_isupper (p[-1]) && g_ascii_islower (p[1]))))
        g_string_append_c (words, ' ');
      if (g_ascii_isalpha (*p))
        g_string_append_c (words, g_ascii_tolower (*p));
      else if (words->str[words->len - 1] != ' ')
        g_string_append_c (words, ' ');
    }
  return g_string_free (g_string_append_c (words, ' '), FALSE);
}

static gboolean
mentions (const char *words, const char *const *phrases)
{
  for (; *phrases != NULL; phrases++)
    if (strstr (words, *phrases) != NULL)
      return TRUE;
  return FALSE;
}

static TareNature
read_nature (const char *words, gboolean is_size)
{
  if (mentions (words, levels))
    return TARE_NATURE_FOOTPRINT;
  if (mentions (words, is_size ? allocations : allocation_counts))
    return TARE_NATURE_EXACT;
  return mentions (words, memories) ? TARE_NATURE_FOOTPRINT : TARE_NATURE_OTHER;
}

static gboolean
varies (const TareSeries *series)
{
  double first = NAN;

  for (guint i = 0; series != NULL && i < series->runs->len; i++)
    {
      const TareRun *run = tare_series_get_run (series, i);

      if (run->summary != NULL && (run->summary->deviation > 0 || run->summary->max > run->summary->min))
        return TRUE;
      if (isnan (first) && run->n_samples > 0)
        first = run->samples[0];
      for (gsize j = 0; j < run->n_samples; j++)
        if (run->samples[j] != first)
          return TRUE;
    }
  return FALSE;
}

TareNature
tare_row_find_nature (const TareRow *row)
{
  gboolean is_size = tare_unit_is_size (row->unit);

  if (tare_unit_is_time (row->unit) || tare_unit_get_better (row->unit) == TARE_BETTER_HIGHER)
    return TARE_NATURE_TIMING;

  g_autofree char *measure = g_strjoin (" ", row->metric, row->unit, NULL);
  g_autofree char *measure_words = spell_words (measure);

  if (tare_row_has_flag (row, TARE_SERIES_EXACT))
    return mentions (measure_words, levels) ? TARE_NATURE_FOOTPRINT : TARE_NATURE_EXACT;

  g_autofree char *name_words = spell_words (row->name);
  TareNature nature = read_nature (measure_words, is_size);

  /* Some formats have no place for the metric but the benchmark's name. */
  if (nature == TARE_NATURE_OTHER)
    nature = read_nature (name_words, is_size);
  if (nature == TARE_NATURE_OTHER && is_size)
    nature = TARE_NATURE_EXACT;

  /* A name is only a hint, which the values can refute. */
  if (nature == TARE_NATURE_EXACT
      && (varies (row->series[TARE_SIDE_BASELINE]) || varies (row->series[TARE_SIDE_CANDIDATE])))
    return TARE_NATURE_OTHER;
  return nature;
}
