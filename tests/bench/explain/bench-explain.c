/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The cost of explaining 32 profiles of folded stacks:
 *
 *   bench-explain [STACKS [apart]]
 *   bench-explain --write FOLDER
 *
 * All profiles hold the same stacks, unless they are to be apart. The window's benchmark has them written. */

#include <glib/gstdio.h>
#include <sys/resource.h>

#include "base/remove-tree.h"
#include "profile/call-tree.h"

#define N_PAIRS 16
#define N_FUNCTIONS 5000
#define USUAL_STACKS 100000

static double
get_cpu_time (void)
{
  struct timespec now;

  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double) now.tv_sec + (double) now.tv_nsec / 1e9;
}

/* Stacks have 9 to 24 frames, and branch more as they deepen. Their last three frames spell their number. */
static gsize
write_profile (const char *path, guint n_stacks, guint32 seed, gboolean is_slow)
{
  g_autoptr (GRand) shape = g_rand_new_with_seed (seed);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < n_stacks; i++)
    {
      guint function = 0;

      for (int at = 0, depth = g_rand_int_range (shape, 6, 22); at < depth; at++)
        {
          function =
              (function * 7 + 1 + g_rand_int_range (shape, 0, 2 + at / 2) * g_rand_int_range (shape, 0, 2))
              % N_FUNCTIONS;
          g_string_append_printf (text, "function_%u;", function);
        }
      g_string_append_printf (text, "outer_%u;inner_%u;leaf_%u %d\n", i / 10000, i / 100 % 100, i % 100,
                              g_random_int_range (1, 9) + (is_slow && i % 100 == 7 ? 9 : 0));
    }
  g_assert_true (
      g_file_set_contents_full (path, text->str, (gssize) text->len, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return text->len;
}

static void
print_cost (const char *step, double start)
{
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  g_print ("%s: %.2f s of CPU, %ld MB at most so far\n", step, get_cpu_time () - start,
           usage.ru_maxrss * 1024 / 1000000);
}

int
main (int argc, char **argv)
{
  gboolean only_writes = argc == 3 && g_str_equal (argv[1], "--write");
  guint n_stacks = argc > 1 && !only_writes ? g_ascii_strtoull (argv[1], NULL, 10) : USUAL_STACKS;
  g_autofree char *folder = only_writes ? g_strdup (argv[2]) : g_dir_make_tmp ("tare-bench-XXXXXX", NULL);
  g_autofree char *before = g_build_filename (folder, "before", NULL);
  g_autofree char *after = g_build_filename (folder, "after", NULL);
  gsize size = 0;

  g_mkdir (before, 0700);
  g_mkdir (after, 0700);
  g_random_set_seed (1);
  for (guint i = 0; i < 2 * N_PAIRS; i++)
    {
      g_autofree char *path = g_strdup_printf ("%s/%u.folded", i % 2 ? after : before, i / 2);

      size += write_profile (path, n_stacks, argc > 2 && !only_writes ? i : 0, i % 2);
    }
  g_print ("%d profiles of %u stacks, %zu MB\n", 2 * N_PAIRS, n_stacks, size / 1000000);
  if (only_writes)
    return 0;

  double start = get_cpu_time ();
  g_autoptr (TareProfileRuns) runs = tare_profile_runs_read (before, after, NULL, NULL);
  g_autoptr (TareExplanation) explanation = tare_explain (runs, &(TareExplainOptions){ 0 }, NULL);

  print_cost ("reading and the rule", start);
  tare_remove_tree (folder);
  g_assert_cmpstr (tare_explanation_get_change (explanation, 0)->function->name, ==, "leaf_7");
  start = get_cpu_time ();

  g_autoptr (TareCallTree) tree = tare_call_tree_new (explanation);

  print_cost ("the call tree", start);
  g_assert_cmpint (tare_call_tree_get_frame (tree, TARE_ROOT_FRAME).leads_to, ==, TARE_FUNCTION_SLOWER);
  return 0;
}
