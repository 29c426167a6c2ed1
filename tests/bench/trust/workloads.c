/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times a few small workloads, scaled by a percentage, and prints one line of samples in ns for each. */

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define N_SAMPLES 30
#define N_WARM_UPS 3
#define N_ITEMS 4096

static volatile guint64 sink;

static guint64
scramble (guint64 value)
{
  return (value ^ (value >> 29)) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9) + 1;
}

static void
multiply (void)
{
  guint64 value = sink;

  for (int i = 0; i < 2500; i++)
    value = scramble (value);
  sink = value;
}

static int
compare_integers (const void *a, const void *b)
{
  return (*(const guint64 *) a > *(const guint64 *) b) - (*(const guint64 *) a < *(const guint64 *) b);
}

static void
sort (void)
{
  guint64 items[100] = { sink };

  for (gsize i = 1; i < G_N_ELEMENTS (items); i++)
    items[i] = scramble (items[i - 1]);
  qsort (items, G_N_ELEMENTS (items), sizeof items[0], compare_integers);
  sink = scramble (items[50]);
}

static void
fill_table (void)
{
  g_autoptr (GHashTable) table = g_hash_table_new (NULL, NULL);

  for (guint i = 1; i < 120; i++)
    g_hash_table_add (table, GUINT_TO_POINTER (i * 7919));
  sink += g_hash_table_size (table);
}

static void
format_numbers (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < 20; i++)
    g_string_append_printf (text, "%d %.3f ", i, i * 1.37);
  sink += text->len;
}

static void
copy_memory (void)
{
  static guint64 pages[64][N_ITEMS];

  for (int i = 0; i < 4; i++)
    {
      sink = scramble (sink);
      memmove (pages[sink % 64], pages[(sink + 32) % 64], sizeof pages[0]);
    }
}

static gint64
get_time (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return now.tv_sec * G_GINT64_CONSTANT (1000000000) + now.tv_nsec;
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*run) (void);
  } workloads[] = {
    { "multiply", multiply },     { "sort", sort },        { "table", fill_table },
    { "format", format_numbers }, { "copy", copy_memory },
  };
  guint64 percent = argc > 1 ? g_ascii_strtoull (argv[1], NULL, 10) : 100;

  for (gsize i = 0; i < G_N_ELEMENTS (workloads); i++)
    {
      g_print ("%s", workloads[i].name);
      for (int sample = -N_WARM_UPS; sample < N_SAMPLES; sample++)
        {
          gint64 start = get_time ();

          for (guint64 step = 0; step < percent; step++)
            workloads[i].run ();
          if (sample >= 0)
            g_print (" %" G_GINT64_FORMAT, get_time () - start);
        }
      g_print ("\n");
    }
  return 0;
}
