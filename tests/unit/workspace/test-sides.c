/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/stores.h"
#include "workspace/sides.h"

/* The strict choices are tested through the command line; these are the window's. */

#define THREE_BUILDS "build,name,value\none,a,1\ntwo,a,2\nthree,a,3\n"

static TareSides *
choose (const char *content, const char *baseline_build)
{
  g_autofree char *path = test_write_file ("results.csv", content);
  g_autoptr (TareWorkspace) workspace = tare_workspace_new (path, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (TareSource) source = tare_source_load (workspace, path, NULL, &error);

  g_assert_no_error (error);
  return tare_sides_choose (workspace, NULL, source, (const char *[]){ baseline_build, NULL },
                            TARE_SIDES_LENIENT, NULL);
}

static void
test_many_builds (void)
{
  g_autoptr (TareSides) alone = choose (THREE_BUILDS, NULL);
  g_autoptr (TareSides) within = choose (THREE_BUILDS, "three");

  g_assert_null (alone->sets[TARE_SIDE_BASELINE]);
  g_assert_cmpstr (alone->sets[TARE_SIDE_CANDIDATE]->build, ==, "three");
  g_assert_true (within->is_within_source);
  g_assert_cmpstr (within->sets[TARE_SIDE_CANDIDATE]->build, ==, "two");
}

static void
test_stored_baseline (void)
{
  g_autofree char *config = test_write_file ("tare.ini", "");
  g_autoptr (TareWorkspace) workspace = tare_workspace_new (config, NULL);
  gint64 id = test_promote (workspace->store, "a", 1);
  static const struct
  {
    const char *names;
    double level;
    gboolean has_baseline;
    gboolean repeats;
  } cases[] = {
    { "a", 1, TRUE, TRUE }, { "a", 2, TRUE, FALSE }, { "a b", 1, TRUE, FALSE }, { "b", 1, FALSE, FALSE }
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TareResultSet) set = test_make_set (cases[i].names, cases[i].level);
      g_autoptr (TareSource) source = tare_source_new_for_set (set);
      g_autoptr (TareSides) sides =
          tare_sides_choose (workspace, NULL, source, NULL, TARE_SIDES_LENIENT, NULL);

      g_assert_cmpint (sides->stored_ids[TARE_SIDE_BASELINE], ==, cases[i].has_baseline ? id : 0);
      g_assert_cmpint (sides->is_against_stored, ==, cases[i].has_baseline);
      g_assert_cmpint (sides->repeats_baseline, ==, cases[i].repeats);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/workspace/sides/many-builds", test_many_builds);
  g_test_add_func ("/workspace/sides/stored-baseline", test_stored_baseline);
  return g_test_run ();
}
