/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/export/export.h"

#include <cairo.h>
#include <string.h>

#include "support/plots.h"
#include "support/sets.h"

static void
add_row (TestPlots *plots, const char *name, double candidate_mean)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  test_add_normal_run (plots->sets[TARE_SIDE_BASELINE], name, random, 100, 1, 50);
  test_add_normal_run (plots->sets[TARE_SIDE_CANDIDATE], name, random, candidate_mean, 1, 50);
}

static GPtrArray *export(TestPlots *plots, TareExportOptions options, GError **error)
{
  test_plots_compare (plots, "");
  return tare_export_plots (plots->comparison, g_get_user_cache_dir (), &options, error);
}

static void
assert_names (TestPlots *plots, TareExportOptions options, const char *expected)
{
  g_autoptr (GPtrArray) paths = export(plots, options, NULL);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < paths->len; i++)
    {
      const char *path = g_ptr_array_index (paths, i);

      g_assert_true (g_file_test (path, G_FILE_TEST_IS_REGULAR));
      g_string_append_printf (names, "%s%s", i > 0 ? " " : "", path + strlen (g_get_user_cache_dir ()) + 1);
    }
  g_assert_cmpstr (names->str, ==, expected);
}

static void
test_changed_rows (TestPlots *plots, gconstpointer data)
{
  add_row (plots, "slow", 150);
  add_row (plots, "same", 100);
  assert_names (plots, (TareExportOptions){ 0 },
                "overview.svg slow-distribution.svg slow-percentiles.svg slow-run-order.svg");
  assert_names (plots, (TareExportOptions){ .views = 1 << TARE_VIEW_PAIRS, .all_rows = TRUE },
                "overview.svg slow-pairs.svg same-pairs.svg");
}

static void
test_names_are_safe_and_unique (TestPlots *plots, gconstpointer data)
{
  g_autofree char *filler = g_strnfill (400, '-');
  g_autofree char *endless = g_strconcat (filler, "end", NULL);

  add_row (plots, "../../List<T>.Add\n", 190);
  add_row (plots, "list t add", 180);
  add_row (plots, "排序", 170);
  add_row (plots, "***", 160);
  add_row (plots, endless, 150);
  assert_names (
      plots, (TareExportOptions){ .views = 1 << TARE_VIEW_DISTRIBUTION },
      "overview.svg List_T_Add-distribution.svg list_t_add--2-distribution.svg 排序-distribution.svg "
      "unnamed-distribution.svg end-distribution.svg");
}

static void
test_long_name_keeps_its_end (void)
{
  g_autofree char *filler = g_strnfill (400, 'x');
  g_autofree char *endless = g_strconcat (filler, ".Sort", NULL);
  g_autofree char *name = tare_export_name_row (&(TareRow){ endless, "ns/op", .has_siblings = TRUE }, FALSE);

  g_assert_cmpuint (strlen (name), ==, 120);
  g_assert_true (g_str_has_suffix (name, "x_Sort-ns_op"));
}

static void
test_png_has_both_colours (TestPlots *plots, gconstpointer data)
{
  add_row (plots, "slow", 105);

  g_autoptr (GPtrArray) paths = export(plots, (TareExportOptions){ TARE_IMAGE_PNG }, NULL);

  for (guint i = 0; i < paths->len; i++)
    {
      cairo_surface_t *image = cairo_image_surface_create_from_png (g_ptr_array_index (paths, i));
      const guint32 *pixels = (gconstpointer) cairo_image_surface_get_data (image);
      int n_pixels = cairo_image_surface_get_width (image) * cairo_image_surface_get_height (image);
      int n_blue = 0;
      int n_orange = 0;

      for (int j = 0; j < n_pixels; j++)
        {
          n_blue += (pixels[j] & 0xffffff) == 0x1c71d8;
          n_orange += (pixels[j] & 0xffffff) == 0xe66100;
        }
      g_assert_cmpint (MIN (n_blue, n_orange), >, 20);
      cairo_surface_destroy (image);
    }
}

static void
test_folder_is_a_file (TestPlots *plots, gconstpointer data)
{
  g_autofree char *parent = g_path_get_dirname (g_get_user_cache_dir ());
  g_autoptr (GError) error = NULL;

  add_row (plots, "slow", 150);
  g_mkdir_with_parents (parent, 0700);
  g_assert_true (g_file_set_contents (g_get_user_cache_dir (), "", 0, NULL));
  g_assert_null (export(plots, (TareExportOptions){ 0 }, &error));
  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_NOTDIR);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  test_plots_add ("/plot/export/changed-rows", test_changed_rows);
  test_plots_add ("/plot/export/names-are-safe-and-unique", test_names_are_safe_and_unique);
  g_test_add_func ("/plot/export/long-name-keeps-its-end", test_long_name_keeps_its_end);
  test_plots_add ("/plot/export/png-has-both-colours", test_png_has_both_colours);
  test_plots_add ("/plot/export/folder-is-a-file", test_folder_is_a_file);
  return g_test_run ();
}
