/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/spelling.h"

#include <string.h>

/* Nothing that anyone types as a keyword is longer. */
#define MAX_LENGTH 64

static guint
measure_edit_distance (const char *typed, const char *known)
{
  gsize n_typed = strnlen (typed, MAX_LENGTH), n_known = strnlen (known, MAX_LENGTH);
  guint costs[MAX_LENGTH + 1];

  for (gsize j = 0; j <= n_known; j++)
    costs[j] = j;
  for (gsize i = 0; i < n_typed; i++)
    {
      guint diagonal = costs[0]++;

      for (gsize j = 0; j < n_known; j++)
        {
          guint changed = diagonal + (g_ascii_tolower (typed[i]) != g_ascii_tolower (known[j]));

          diagonal = costs[j + 1];
          costs[j + 1] = MIN (changed, MIN (costs[j], costs[j + 1]) + 1);
        }
    }
  return costs[n_known];
}

void
tare_nearest_word_offer (TareNearestWord *nearest, const char *typed, const char *known)
{
  guint distance = measure_edit_distance (typed, known);

  if (nearest->word == NULL || distance < nearest->distance)
    *nearest = (TareNearestWord){ known, distance };
}
