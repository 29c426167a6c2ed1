/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/scene/scene.h"

#include "wording/privacy.h"

#define SMALL_TEXT 0.82
#define LINE_WITHOUT_TEXT 15
#define TEXT_GAP 4
#define REACH 6

static void
clear_shape (gpointer data)
{
  g_clear_object (&((TareShape *) data)->layout);
}

static void
clear_mark (gpointer data)
{
  g_free (((TareMark *) data)->text);
}

static PangoLayout *
create_layout (const TareScene *scene, const char *text, const TareLettering *lettering)
{
  g_autofree char *shown = tare_privacy_filter (text, !scene->style.hides_homes);
  PangoLayout *layout = pango_layout_new (scene->style.text);
  PangoFontDescription *font =
      pango_font_description_copy_static (pango_context_get_font_description (scene->style.text));
  int size = (int) (pango_font_description_get_size (font) * SMALL_TEXT
                    * (lettering->size > 0 ? lettering->size : 1));

  if (pango_font_description_get_size_is_absolute (font))
    pango_font_description_set_absolute_size (font, size);
  else
    pango_font_description_set_size (font, size);
  pango_font_description_set_weight (font, lettering->is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);

  pango_layout_set_text (layout, shown, -1);
  pango_layout_set_width (
      layout, pango_units_from_double (lettering->max_width > 0 ? lettering->max_width : scene->width));
  pango_layout_set_single_paragraph_mode (layout, !lettering->wraps);
  if (lettering->wraps)
    pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  else
    pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  if (lettering->wraps && lettering->x_align == 0.5)
    pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  return layout;
}

static PangoRectangle
measure (const TareScene *scene, const char *text)
{
  g_autoptr (PangoLayout) layout = create_layout (scene, text, &(TareLettering){ 0 });
  PangoRectangle extents;

  pango_layout_get_pixel_extents (layout, NULL, &extents);
  return extents;
}

TareScene *
tare_scene_new (const TarePlotStyle *style, double width, double height)
{
  TareScene *scene = g_new0 (TareScene, 1);

  scene->style = *style;
  scene->width = width;
  scene->height = height;
  scene->line = style->text != NULL ? measure (scene, "0").height : LINE_WITHOUT_TEXT;
  scene->shapes = g_array_new (FALSE, FALSE, sizeof (TareShape));
  scene->points = g_array_new (FALSE, FALSE, sizeof (TarePoint));
  scene->marks = g_array_new (FALSE, FALSE, sizeof (TareMark));
  g_array_set_clear_func (scene->shapes, clear_shape);
  g_array_set_clear_func (scene->marks, clear_mark);
  return scene;
}

void
tare_scene_free (TareScene *scene)
{
  g_array_unref (scene->shapes);
  g_array_unref (scene->points);
  g_array_unref (scene->marks);
  g_free (scene);
}

void
tare_scene_add_shape (TareScene *scene, TareShapeKind kind, const TarePoint *points, gsize n_points,
                      TarePen pen)
{
  TareShape shape = { kind, pen, scene->points->len, n_points };

  if (n_points == 0)
    return;
  g_array_append_vals (scene->points, points, n_points);
  g_array_append_val (scene->shapes, shape);
}

void
tare_scene_add_box (TareScene *scene, TareRect box, TareColor color, double radius)
{
  TarePoint corners[] = { { box.x, box.y }, { box.x + box.width, box.y + box.height } };

  tare_scene_add_shape (scene, TARE_SHAPE_BOX, corners, 2, (TarePen){ color, radius });
}

void
tare_scene_add_dot (TareScene *scene, double x, double y, TarePen pen)
{
  tare_scene_add_shape (scene, TARE_SHAPE_DOTS, &(TarePoint){ x, y }, 1, pen);
}

static double
align_line (double position, double width)
{
  return round (position - width / 2) + width / 2;
}

void
tare_scene_add_level (TareScene *scene, double left, double right, double y, TarePen pen)
{
  y = align_line (y, pen.width);
  tare_scene_add_shape (scene, TARE_SHAPE_LINE, (TarePoint[]){ { left, y }, { right, y } }, 2, pen);
}

void
tare_scene_add_upright (TareScene *scene, double x, double top, double bottom, TarePen pen)
{
  x = align_line (x, pen.width);
  tare_scene_add_shape (scene, TARE_SHAPE_LINE, (TarePoint[]){ { x, top }, { x, bottom } }, 2, pen);
}

static gboolean
runs_into_text (const TareScene *scene, TareRect place)
{
  for (guint i = 0; i < scene->shapes->len; i++)
    {
      const TareShape *shape = &g_array_index (scene->shapes, TareShape, i);
      const TarePoint *corners = tare_scene_get_points (scene, shape);

      if (shape->kind == TARE_SHAPE_TEXT && place.x < corners[1].x + TEXT_GAP
          && corners[0].x < place.x + place.width + TEXT_GAP && place.y < corners[1].y - 1
          && corners[0].y < place.y + place.height - 1)
        return TRUE;
    }
  return FALSE;
}

TareRect
tare_scene_add_text (TareScene *scene, const char *text, double x, double y, TareLettering lettering)
{
  g_autoptr (PangoLayout) layout = create_layout (scene, text, &lettering);
  PangoRectangle extents;

  pango_layout_get_pixel_extents (layout, NULL, &extents);

  TareRect place = {
    fmax (0, floor (fmin (x - extents.width * lettering.x_align, scene->width - extents.width))),
    fmax (0, floor (fmin (y - extents.height * lettering.y_align, scene->height - extents.height))),
    extents.width,
    extents.height,
  };
  TarePoint corners[] = { { place.x, place.y }, { place.x + place.width, place.y + place.height } };

  if (runs_into_text (scene, place))
    return (TareRect){ x, y, 0, 0 };
  tare_scene_add_shape (scene, TARE_SHAPE_TEXT, corners, 2, (TarePen){ lettering.color });
  g_array_index (scene->shapes, TareShape, scene->shapes->len - 1).layout = g_steal_pointer (&layout);
  return place;
}

double
tare_scene_measure_text (const TareScene *scene, const char *text)
{
  return measure (scene, text).width;
}

void
tare_scene_add_mark (TareScene *scene, TareMark mark)
{
  if (mark.area.width > 0)
    g_array_append_val (scene->marks, mark);
  else
    g_free (mark.text);
}

void
tare_scene_add_tip (TareScene *scene, TareMarkKind kind, TareRect area, char *text)
{
  tare_scene_add_mark (scene, (TareMark){ .kind = kind, .area = area, .text = text });
}

/* The lower, the better a match; infinite if @mark is out of reach. */
static double
rate_mark (const TareMark *mark, double x, double y)
{
  double across = fabs (x - mark->area.x - mark->area.width / 2);
  double down = fabs (y - mark->area.y - mark->area.height / 2);
  double gap = MAX (0, MAX (across - mark->area.width / 2, down - mark->area.height / 2));

  if (mark->kind == TARE_MARK_BACKDROP)
    return gap == 0 ? 2 * REACH : INFINITY;
  if (gap > REACH)
    return INFINITY;

  /* Among overlapping dots the nearest centre wins, and a line drawn over them beats them all. */
  return mark->kind == TARE_MARK_DOT ? gap + (1 + hypot (across, down)) / 100 : gap;
}

const TareMark *
tare_scene_find_mark (const TareScene *scene, double x, double y)
{
  const TareMark *best = NULL;
  double best_rating = G_MAXDOUBLE;

  for (guint i = 0; i < scene->marks->len; i++)
    {
      const TareMark *mark = &g_array_index (scene->marks, TareMark, i);
      double rating = rate_mark (mark, x, y);

      if (rating <= best_rating)
        {
          best = mark;
          best_rating = rating;
        }
    }
  return best;
}

char *
tare_scene_describe_mark (const TareScene *scene, const TareMark *mark, double x)
{
  const TareScale *axis = tare_scene_find_axis (scene, x);

  if (mark->describe == NULL)
    return g_strdup (mark->text);
  return mark->describe (scene->subject, mark, axis != NULL ? tare_scale_unmap (axis, x) : NAN);
}

const TareScale *
tare_scene_find_axis (const TareScene *scene, double x)
{
  if (scene->n_axes == 0)
    return NULL;
  return &scene->axes[x >= scene->axes[scene->n_axes - 1].start ? scene->n_axes - 1 : 0];
}
