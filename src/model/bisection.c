/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/bisection.h"

#include <math.h>

static void
free_line (gpointer data)
{
  TareBisectLine *line = data;

  g_array_unref (line->commits);
  g_array_unref (line->steps);
  g_free (line);
}

static gpointer
copy_line (gconstpointer data, gpointer unused)
{
  TareBisectLine *line = g_memdup2 (data, sizeof *line);

  line->commits = g_array_copy (line->commits);
  line->steps = g_array_copy (line->steps);
  return line;
}

static void
clear_strings (gpointer strings)
{
  g_string_chunk_free (*(GStringChunk **) strings);
}

TareBisection *
tare_bisection_new (double target)
{
  TareBisection *bisection = g_new0 (TareBisection, 1);

  bisection->lines = g_ptr_array_new_with_free_func (free_line);
  bisection->target = target;
  bisection->strings = g_atomic_rc_box_new (GStringChunk *);
  *bisection->strings = g_string_chunk_new (4096);
  return bisection;
}

TareBisection *
tare_bisection_copy (const TareBisection *bisection)
{
  TareBisection *copy = g_memdup2 (bisection, sizeof *copy);

  copy->lines = g_ptr_array_copy (bisection->lines, copy_line, NULL);
  copy->strings = g_atomic_rc_box_acquire (bisection->strings);
  return copy;
}

void
tare_bisection_free (TareBisection *bisection)
{
  g_ptr_array_unref (bisection->lines);
  g_atomic_rc_box_release_full (bisection->strings, clear_strings);
  g_free (bisection);
}

TareBisectLine *
tare_bisection_add_line (TareBisection *bisection, GArray *commits, const char *merge)
{
  TareBisectLine *line = g_new0 (TareBisectLine, 1);

  line->merge = merge;
  line->commits = commits;
  line->steps = g_array_new (FALSE, FALSE, sizeof (TareBisectStep));
  line->bad = commits->len - 1;
  g_ptr_array_add (bisection->lines, line);
  return line;
}

gboolean
tare_bisect_line_has_suspects (const TareBisectLine *line)
{
  return line->ends.n_pairs > 0
         && (line->outcome == TARE_BISECT_OPEN || line->outcome >= TARE_BISECT_CONFIRMED);
}

const TareListedCommit *
tare_bisection_get_culprit (const TareBisection *bisection)
{
  const TareBisectLine *line = tare_bisection_get_line (bisection, bisection->answer);

  return line->outcome == TARE_BISECT_CONFIRMED ? tare_bisect_line_get_commit (line, line->bad) : NULL;
}

double
tare_bisection_to_value (const TareBisection *bisection, double cost)
{
  return exp (bisection->better == TARE_BETTER_HIGHER ? -cost : cost);
}

double
tare_bisection_to_change (const TareBisection *bisection, double difference)
{
  return fabs (difference) < TARE_LARGEST_COST_DIFFERENCE
             ? tare_bisection_to_value (bisection, difference) - 1
             : NAN;
}
