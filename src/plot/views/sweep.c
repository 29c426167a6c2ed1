/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/views/sweep.h"

#include "plot/views/parts.h"

#define DOT_WIDTH 7.5
#define GAP_PITCH 9

/* The interval of a few samples can be vast, and must not flatten the lines. */
#define FARTHEST_INTERVAL 2

typedef struct
{
  const TareSweep *sweep;
  TareScale x;
  TareScale y;
} Frame;

static TareScale
scale_values (const TareSweep *sweep, double start, double end)
{
  TareRange range = TARE_RANGE_EMPTY;

  for (gsize i = 0; i < (gsize) sweep->n_sizes * sweep->n_lines; i++)
    {
      const TareSweepPoint *point = &sweep->points[i];

      tare_range_include (&range, point->value);
      if (point->value > 0 && point->low < point->high)
        {
          tare_range_include (&range, fmax (point->low, point->value / FARTHEST_INTERVAL));
          tare_range_include (&range, fmin (point->high, point->value * FARTHEST_INTERVAL));
        }
    }
  if (tare_range_is_empty (range))
    range = (TareRange){ 0, 1 };

  gboolean is_log = tare_range_allows_log (range);

  return (TareScale){ tare_range_pad (range, 0.06, is_log), is_log, start, end };
}

static TareScale
scale_sizes (const TareSweep *sweep, double start, double end)
{
  if (sweep->sizes == NULL)
    return (TareScale){ { -0.5, sweep->n_sizes - 0.5 }, FALSE, start, end };

  TareRange range = { sweep->sizes[0], sweep->sizes[sweep->n_sizes - 1] };
  gboolean is_log = tare_range_allows_log (range);

  return (TareScale){ tare_range_pad (range, 0.05, is_log), is_log, start, end };
}

static double
locate_size (const Frame *frame, guint index)
{
  return tare_scale_map (&frame->x, frame->sweep->sizes != NULL ? frame->sweep->sizes[index] : index);
}

/* Lines stand a little apart, so that the intervals of those that tie stay visible. */
static double
locate (const Frame *frame, guint index, guint line)
{
  const TareSweep *sweep = frame->sweep;
  double room = (frame->x.end - frame->x.start) / sweep->n_sizes / (sweep->n_lines + 1.);

  return locate_size (frame, index)
         + (line - (sweep->n_lines - 1) / 2.) * fmin (room / 2, sweep->sizes != NULL ? 2.5 : 14);
}

static void
add_sizes (TareScene *scene, const Frame *frame)
{
  const TarePalette *palette = scene->style.palette;
  double bottom = frame->y.start, free_from = -INFINITY;
  double widest = fmax ((frame->x.end - frame->x.start) / frame->sweep->n_sizes - 6, scene->line * 5);

  for (guint i = 0; i < frame->sweep->n_sizes; i++)
    {
      const char *label = frame->sweep->labels[i];
      double x = locate_size (frame, i), reach = fmin (tare_scene_measure_text (scene, label), widest) / 2;

      if (x - reach < free_from)
        continue;
      free_from = x + reach + 6;
      tare_scene_add_upright (scene, x, frame->y.end, bottom + 3, (TarePen){ palette->grid, 1 });
      tare_scene_add_text (scene, label, x, bottom + 4,
                           (TareLettering){ palette->dim, 0.5, .max_width = widest });
    }
  tare_scene_add_text (scene, frame->sweep->key, (frame->x.start + frame->x.end) / 2, scene->height,
                       (TareLettering){ palette->dim, 0.5, 1 });
}

static void
shade_size (TareScene *scene, const Frame *frame, guint index)
{
  double left = locate (frame, index, 0) - DOT_WIDTH * 1.5;
  double right = locate (frame, index, frame->sweep->n_lines - 1) + DOT_WIDTH * 1.5;

  tare_scene_add_box (scene, (TareRect){ left, frame->y.end, right - left, frame->y.start - frame->y.end },
                      scene->style.palette->shade, 4);
}

static void
join_points (TareScene *scene, const Frame *frame, guint line)
{
  const TareSweep *sweep = frame->sweep;
  g_autofree TarePoint *stretch = g_new (TarePoint, sweep->n_sizes);
  gsize n = 0;

  for (guint i = 0; i <= sweep->n_sizes; i++)
    {
      double value = i < sweep->n_sizes ? sweep->points[(gsize) i * sweep->n_lines + line].value : NAN;

      if (!isnan (value))
        stretch[n++] = (TarePoint){ locate (frame, i, line), tare_scale_map (&frame->y, value) };
      else
        {
          tare_scene_add_shape (scene, TARE_SHAPE_LINE, stretch, n, sweep->pens[line]);
          n = 0;
        }
    }
}

static void
add_points (TareScene *scene, const Frame *frame, guint size)
{
  const TareSweep *sweep = frame->sweep;
  double width = CLAMP ((frame->x.end - frame->x.start) / sweep->n_sizes / 3, 4, DOT_WIDTH);
  guint n_gaps = 0;

  for (guint line = 0; line < sweep->n_lines; line++)
    {
      gsize index = (gsize) size * sweep->n_lines + line;
      const TareSweepPoint *point = &sweep->points[index];
      TarePen pen = sweep->pens[line];
      double x = locate (frame, size, line);
      double y = isnan (point->value) ? fmax (frame->y.start - GAP_PITCH * (n_gaps++ + 0.6), frame->y.end)
                                      : tare_scale_map (&frame->y, point->value);

      if (point->low < point->high)
        tare_scene_add_upright (scene, x, tare_scale_map_clamped (&frame->y, point->high),
                                tare_scale_map_clamped (&frame->y, point->low),
                                (TarePen){ tare_color_fade (pen.color, 0.5), 2 });
      if (point->is_ringed)
        tare_scene_add_dot (scene, x, y,
                            (TarePen){ scene->style.palette->text, width + 9, .is_hollow = TRUE });
      pen.width = width;
      pen.is_dashed = FALSE;
      if (isnan (point->value))
        pen.glyph = TARE_GLYPH_CROSS;
      tare_scene_add_dot (scene, x, y, pen);
      tare_scene_add_mark (scene, (TareMark){ TARE_MARK_DOT, sweep->click, tare_rect_around (x, y, 10),
                                              .describe = sweep->describe, .index = index });
    }
}

TareScale
tare_add_sweep (TareScene *scene, const TareSweep *sweep, double top)
{
  Frame frame = { sweep, .y = scale_values (
                             sweep, fmax (tare_get_axis_top (scene) - scene->line - 2, top + 1), top) };

  frame.x = scale_sizes (sweep, tare_add_vertical_axis (scene, &frame.y, (TareMeasure){ sweep->unit }),
                         scene->width);
  if (sweep->shaded != NULL)
    shade_size (scene, &frame, *sweep->shaded);
  add_sizes (scene, &frame);
  for (guint line = 0; sweep->sizes != NULL && line < sweep->n_lines; line++)
    join_points (scene, &frame, line);
  for (guint i = 0; i < sweep->n_sizes; i++)
    add_points (scene, &frame, i);
  return frame.x;
}
