/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/scene/paint.h"

#include <pango/pangocairo.h>

#define LEAST_DOTS_TO_STAMP 48
#define PHASES 2 /* positions of a stamp within a pixel, each way */

static void
set_color (cairo_t *cr, TareColor color)
{
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, color.alpha);
}

static void
trace_points (cairo_t *cr, const TarePoint *points, guint n_points)
{
  cairo_move_to (cr, points[0].x, points[0].y);
  for (guint i = 1; i < n_points; i++)
    cairo_line_to (cr, points[i].x, points[i].y);
}

static void
trace_box (cairo_t *cr, TarePoint from, TarePoint to, double radius)
{
  radius = fmin (radius, fmin (to.x - from.x, to.y - from.y) / 2);
  if (radius <= 0)
    {
      cairo_rectangle (cr, from.x, from.y, to.x - from.x, to.y - from.y);
      return;
    }
  cairo_arc (cr, to.x - radius, from.y + radius, radius, -G_PI_2, 0);
  cairo_arc (cr, to.x - radius, to.y - radius, radius, 0, G_PI_2);
  cairo_arc (cr, from.x + radius, to.y - radius, radius, G_PI_2, G_PI);
  cairo_arc (cr, from.x + radius, from.y + radius, radius, G_PI, -G_PI_2);
}

static void
paint_dot (cairo_t *cr, TarePoint at, const TarePen *pen)
{
  static const TarePoint outlines[][4] = {
    [TARE_GLYPH_DIAMOND] = { { 0, -1.25 }, { 1.25, 0 }, { 0, 1.25 }, { -1.25, 0 } },
    [TARE_GLYPH_SQUARE] = { { -0.9, -0.9 }, { 0.9, -0.9 }, { 0.9, 0.9 }, { -0.9, 0.9 } },
    [TARE_GLYPH_CROSS] = { { -1, -1 }, { 1, 1 }, { -1, 1 }, { 1, -1 } },
    [TARE_GLYPH_DASH] = { { -1, -0.15 }, { 1, -0.15 }, { 1, 0.15 }, { -1, 0.15 } },
    [TARE_GLYPH_LEFT] = { { -1, 0 }, { 0.8, -1 }, { 0.8, 1 }, { -1, 0 } },
    [TARE_GLYPH_RIGHT] = { { 1, 0 }, { -0.8, -1 }, { -0.8, 1 }, { 1, 0 } },
    [TARE_GLYPH_UP] = { { 0, -1 }, { -1, 0.8 }, { 1, 0.8 }, { 0, -1 } },
    [TARE_GLYPH_DOWN] = { { 0, 1 }, { -1, -0.8 }, { 1, -0.8 }, { 0, 1 } },
  };
  gboolean is_cross = pen->glyph == TARE_GLYPH_CROSS;
  double radius = pen->width / 2;

  if (pen->glyph == TARE_GLYPH_CIRCLE)
    cairo_arc (cr, at.x, at.y, radius, 0, 2 * G_PI);
  else
    for (int i = 0; i < 4; i++)
      {
        if (is_cross && i == 2)
          cairo_new_sub_path (cr);
        cairo_line_to (cr, at.x + outlines[pen->glyph][i].x * radius,
                       at.y + outlines[pen->glyph][i].y * radius);
      }

  if (!is_cross)
    cairo_close_path (cr);
  cairo_set_line_width (cr, is_cross ? 1.5 : 1);
  if (pen->is_hollow || is_cross)
    cairo_stroke (cr);
  else
    cairo_fill (cr);
}

/* A sheet of PHASES by PHASES cells of @size pixels, each holding the dot a little further on. */
static cairo_surface_t *
create_stamps (const TarePen *pen, double scale, int size)
{
  cairo_surface_t *stamps = cairo_image_surface_create (CAIRO_FORMAT_A8, size * PHASES, size * PHASES);
  cairo_t *cr = cairo_create (stamps);

  cairo_scale (cr, scale, scale);
  set_color (cr, pen->color);
  for (int row = 0; row < PHASES; row++)
    for (int column = 0; column < PHASES; column++)
      paint_dot (cr,
                 (TarePoint){ ((column + 0.5) * size + (double) column / PHASES) / scale,
                              ((row + 0.5) * size + (double) row / PHASES) / scale },
                 pen);
  cairo_destroy (cr);
  cairo_surface_flush (stamps);
  return stamps;
}

static void
stamp (guchar *target, int target_stride, const guchar *source, int source_stride, int size)
{
  for (int y = 0; y < size; y++, target += target_stride, source += source_stride)
    for (int x = 0; x < size; x++)
      target[x] += (source[x] * (256 - target[x])) >> 8;
}

/* Cairo takes microseconds for each dot, however small, which a frame with thousands cannot afford. So one
 * dot is copied all over a mask, which is then painted at once. */
static void
stamp_dots (cairo_t *cr, const TarePoint *points, guint n_points, const TarePen *pen, double scale)
{
  int size = 2 * (int) ceil ((pen->width * 0.625 + 0.5) * scale + 0.5);
  TareRange across = TARE_RANGE_EMPTY;
  TareRange down = TARE_RANGE_EMPTY;

  for (guint i = 0; i < n_points; i++)
    {
      tare_range_include (&across, points[i].x * scale);
      tare_range_include (&down, points[i].y * scale);
    }

  TarePoint origin = { floor (across.low), floor (down.low) };
  cairo_surface_t *stamps = create_stamps (pen, scale, size);
  cairo_surface_t *mask = cairo_image_surface_create (
      CAIRO_FORMAT_A8, (int) (across.high - origin.x) + size + 1, (int) (down.high - origin.y) + size + 1);
  guchar *target = cairo_image_surface_get_data (mask);
  const guchar *source = cairo_image_surface_get_data (stamps);
  int target_stride = cairo_image_surface_get_stride (mask);
  int source_stride = cairo_image_surface_get_stride (stamps);

  for (guint i = 0; target != NULL && i < n_points; i++)
    {
      int x = (int) ((points[i].x * scale - origin.x) * PHASES + 0.5);
      int y = (int) ((points[i].y * scale - origin.y) * PHASES + 0.5);

      stamp (target + y / PHASES * target_stride + x / PHASES, target_stride,
             source + (y % PHASES * source_stride + x % PHASES) * size, source_stride, size);
    }
  cairo_surface_mark_dirty (mask);
  cairo_surface_set_device_scale (mask, scale, scale);
  cairo_set_source_rgb (cr, pen->color.red, pen->color.green, pen->color.blue);
  cairo_mask_surface (cr, mask, (origin.x - size / 2.) / scale, (origin.y - size / 2.) / scale);
  cairo_surface_destroy (mask);
  cairo_surface_destroy (stamps);
}

static void
paint_dots (cairo_t *cr, const TarePoint *points, guint n_points, const TarePen *pen)
{
  cairo_surface_t *target = cairo_get_target (cr);
  double scale;

  cairo_surface_get_device_scale (target, &scale, &scale);
  if (n_points >= LEAST_DOTS_TO_STAMP && cairo_surface_get_type (target) == CAIRO_SURFACE_TYPE_IMAGE)
    stamp_dots (cr, points, n_points, pen, scale);
  else
    for (guint i = 0; i < n_points; i++)
      paint_dot (cr, points[i], pen);
}

static void
paint_line (cairo_t *cr, const TarePoint *points, guint n_points, const TarePen *pen)
{
  static const double dashes[] = { 5, 2.5 };

  trace_points (cr, points, n_points);
  cairo_set_line_width (cr, pen->width);
  cairo_set_dash (cr, dashes, pen->is_dashed ? G_N_ELEMENTS (dashes) : 0, 0);
  cairo_stroke (cr);
  cairo_set_dash (cr, NULL, 0, 0);
}

static void
paint_text (cairo_t *cr, TarePoint corner, PangoLayout *layout)
{
  PangoRectangle extents;

  pango_layout_get_pixel_extents (layout, NULL, &extents);
  cairo_move_to (cr, corner.x - extents.x, corner.y - extents.y);
  pango_cairo_show_layout (cr, layout);
}

void
tare_scene_paint (const TareScene *scene, cairo_t *cr)
{
  cairo_save (cr);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  for (guint i = 0; i < scene->shapes->len; i++)
    {
      const TareShape *shape = &g_array_index (scene->shapes, TareShape, i);
      const TarePoint *points = tare_scene_get_points (scene, shape);

      cairo_new_path (cr);
      set_color (cr, shape->pen.color);
      switch (shape->kind)
        {
        case TARE_SHAPE_BOX:
          trace_box (cr, points[0], points[1], shape->pen.width);
          cairo_fill (cr);
          break;
        case TARE_SHAPE_AREA:
          trace_points (cr, points, shape->n_points);
          cairo_fill (cr);
          break;
        case TARE_SHAPE_LINE:
          paint_line (cr, points, shape->n_points, &shape->pen);
          break;
        case TARE_SHAPE_DOTS:
          paint_dots (cr, points, shape->n_points, &shape->pen);
          break;
        case TARE_SHAPE_TEXT:
          paint_text (cr, points[0], shape->layout);
          break;
        }
    }
  cairo_restore (cr);
}
