/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/scene/paint.h"
#include "support/plots.h"

static void
test_hit_testing (TestPlots *plots, gconstpointer data)
{
  g_autoptr (TareScene) scene = tare_scene_new (&plots->style, 200, 100);

  tare_scene_add_tip (scene, TARE_MARK_DOT, tare_rect_around (50, 50, 6), g_strdup ("left"));
  tare_scene_add_tip (scene, TARE_MARK_REGION, (TareRect){ 56, 40, 1, 20 }, g_strdup ("line"));
  tare_scene_add_tip (scene, TARE_MARK_DOT, tare_rect_around (54, 50, 6), g_strdup ("right"));
  tare_scene_add_tip (scene, TARE_MARK_BACKDROP, (TareRect){ 0, 0, 100, 100 }, g_strdup ("backdrop"));

  test_assert_tooltip (scene, 51.5, 50, "left");
  test_assert_tooltip (scene, 52.5, 50, "right");
  test_assert_tooltip (scene, 56.5, 50, "line");
  test_assert_tooltip (scene, 42, 50, "left");
  test_assert_tooltip (scene, 39, 50, "backdrop");
  g_assert_null (tare_scene_find_mark (scene, 101, 50));
}

static void
test_text_placement (TestPlots *plots, gconstpointer data)
{
  g_autoptr (TareScene) scene = tare_scene_new (&plots->style, 200, 100);
  g_autofree char *endless = g_strnfill (500, 'x');
  TareRect corner = tare_scene_add_text (scene, "label", 199, 99, (TareLettering){ 0 });

  g_assert_cmpfloat (corner.x + corner.width, ==, 200);
  g_assert_cmpfloat (corner.y + corner.height, ==, 100);
  g_assert_cmpfloat (tare_scene_add_text (scene, "other", 190, 95, (TareLettering){ 0 }).width, ==, 0);
  g_assert_cmpfloat (tare_scene_add_text (scene, endless, 0, 0, (TareLettering){ 0 }).width, <=, 200);
}

static cairo_surface_t *
paint_dots (TestPlots *plots, gboolean at_once, int scale)
{
  g_autoptr (TareScene) scene = tare_scene_new (&plots->style, 110, 110);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_A8, 110 * scale, 110 * scale);
  TarePen pen = { { 0, 0, 0, 0.8f }, 6, .glyph = TARE_GLYPH_DIAMOND };
  TarePoint points[100];

  for (int row = 0; row < 10; row++)
    for (int column = 0; column < 10; column++)
      points[row * 10 + column] = (TarePoint){ 6 + column * 10.5, 6 + row * 10.5 };
  for (int i = 0; i < (at_once ? 1 : 100); i++)
    tare_scene_add_shape (scene, TARE_SHAPE_DOTS, points + i, at_once ? 100 : 1, pen);
  cairo_surface_set_device_scale (surface, scale, scale);

  cairo_t *cr = cairo_create (surface);

  tare_scene_paint (scene, cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  return surface;
}

static void
test_stamped_dots_match_drawn_ones (TestPlots *plots, gconstpointer data)
{
  for (int scale = 1; scale <= 2; scale++)
    {
      cairo_surface_t *stamped = paint_dots (plots, TRUE, scale);
      cairo_surface_t *drawn = paint_dots (plots, FALSE, scale);
      const guchar *actual = cairo_image_surface_get_data (stamped);
      const guchar *expected = cairo_image_surface_get_data (drawn);
      int stride = cairo_image_surface_get_stride (drawn);

      g_assert_cmpint (actual[6 * scale * stride + 6 * scale], >, 190);
      for (int i = 0; i < 110 * scale * stride; i++)
        g_assert_cmpint (ABS (actual[i] - expected[i]), <=, 8);
      cairo_surface_destroy (stamped);
      cairo_surface_destroy (drawn);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_plots_add ("/plot/scene/hit-testing", test_hit_testing);
  test_plots_add ("/plot/scene/text-placement", test_text_placement);
  test_plots_add ("/plot/scene/stamped-dots-match-drawn-ones", test_stamped_dots_match_drawn_ones);
  return g_test_run ();
}
