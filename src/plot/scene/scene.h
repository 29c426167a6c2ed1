/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <pango/pango.h>

#include "plot/scene/palette.h"
#include "plot/scene/scale.h"

/* A plot laid out in pixels: the shapes to paint, and the marks to point at. Laying out needs no surface, and
 * painting (paint.h) knows nothing of benchmarks. */

typedef struct
{
  const TarePalette *palette;
  PangoContext *text;   /* gives the font and its scale; may be NULL for plots without text */
  gboolean hides_homes; /* home folders in any text are drawn as "~" */
} TarePlotStyle;

typedef struct
{
  double x;
  double y;
} TarePoint;

typedef struct
{
  double x;
  double y;
  double width;
  double height;
} TareRect;

typedef enum
{
  TARE_GLYPH_CIRCLE,
  TARE_GLYPH_DIAMOND,
  TARE_GLYPH_SQUARE,
  TARE_GLYPH_CROSS,
  TARE_GLYPH_DASH,
  TARE_GLYPH_LEFT,
  TARE_GLYPH_RIGHT,
  TARE_GLYPH_UP,
  TARE_GLYPH_DOWN,
} TareGlyph;

typedef struct
{
  TareColor color;
  double width; /* of a line, or of a dot */
  gboolean is_dashed;
  TareGlyph glyph;
  gboolean is_hollow;
} TarePen;

typedef enum
{
  TARE_SHAPE_BOX, /* two opposite corners; the pen's width is their radius */
  TARE_SHAPE_AREA,
  TARE_SHAPE_LINE,
  TARE_SHAPE_DOTS,
  TARE_SHAPE_TEXT, /* the top left and bottom right corners */
} TareShapeKind;

typedef struct
{
  TareShapeKind kind;
  TarePen pen;
  guint first_point;
  guint n_points;
  PangoLayout *layout;
} TareShape;

typedef struct
{
  TareColor color;
  double x_align; /* from 0 to 1: which part of the text lies at the given point */
  double y_align;
  double size;      /* relative to a plot's usual small text; 0 means 1 */
  double max_width; /* 0 for the scene's; longer text is shortened unless it wraps */
  gboolean wraps;
  gboolean is_bold;
} TareLettering;

typedef enum
{
  TARE_MARK_BACKDROP, /* found only where nothing else is near */
  TARE_MARK_REGION,
  TARE_MARK_DOT,
} TareMarkKind;

typedef enum
{
  TARE_CLICK_NOTHING,
  TARE_CLICK_SHOWS_ALL,       /* reveals what lies beyond the axis */
  TARE_CLICK_CHOOSES_SET,     /* the mark's index is that of a point of the trend */
  TARE_CLICK_CHOOSES_FINDING, /* or that of one of its findings */
  TARE_CLICK_CHOOSES_CELL,    /* of a ranking */
} TareClick;

typedef struct TareMark TareMark;

/* Words a tooltip. @value is where the pointer is on the scene's axis. */
typedef char *(*TareDescribeFunc) (gconstpointer subject, const TareMark *mark, double value);

/* Something with a tooltip: either ready text, or a function where marks are too many to word in advance. */
struct TareMark
{
  TareMarkKind kind;
  TareClick click;
  TareRect area;
  char *text;
  TareDescribeFunc describe;
  TareSide side;
  gsize index;
};

typedef struct
{
  TarePlotStyle style;
  double width;
  double height;
  double line; /* the height of a line of small text, by which all spacing grows */

  GArray *shapes;        /* TareShape, back to front */
  GArray *points;        /* TarePoint, of all shapes */
  GArray *marks;         /* TareMark */
  gconstpointer subject; /* for the marks' functions; it must outlive the scene */

  /* The horizontal axis of each panel, left to right, and how far they can be zoomed. None if they cannot. */
  TareScale axes[TARE_N_SIDES];
  guint n_axes;
  TareRange limits;
  double least_span;
} TareScene;

TareScene *tare_scene_new (const TarePlotStyle *style, double width, double height);
void tare_scene_free (TareScene *scene);

void tare_scene_add_shape (TareScene *scene, TareShapeKind kind, const TarePoint *points, gsize n_points,
                           TarePen pen);
void tare_scene_add_box (TareScene *scene, TareRect box, TareColor color, double radius);
void tare_scene_add_dot (TareScene *scene, double x, double y, TarePen pen);

/* Level and upright lines, aligned with the pixels. */
void tare_scene_add_level (TareScene *scene, double left, double right, double y, TarePen pen);
void tare_scene_add_upright (TareScene *scene, double x, double top, double bottom, TarePen pen);

/* Adds plain text, moved inside the scene if need be, and returns its place. Text that would run into earlier
 * text is left out, and its place has no width. */
TareRect tare_scene_add_text (TareScene *scene, const char *text, double x, double y,
                              TareLettering lettering);
double tare_scene_measure_text (const TareScene *scene, const char *text);

/* These take the text. A tooltip's first line is its heading. */
void tare_scene_add_mark (TareScene *scene, TareMark mark);
void tare_scene_add_tip (TareScene *scene, TareMarkKind kind, TareRect area, char *text);

/* The mark nearest to a point if one is within reach, else the backdrop there, else NULL. */
const TareMark *tare_scene_find_mark (const TareScene *scene, double x, double y);

/* The tooltip of @mark with the pointer at @x, as plain text. */
char *tare_scene_describe_mark (const TareScene *scene, const TareMark *mark, double x);

/* The axis of the panel at @x, or NULL if the scene has none. */
const TareScale *tare_scene_find_axis (const TareScene *scene, double x);

static inline const TarePoint *
tare_scene_get_points (const TareScene *scene, const TareShape *shape)
{
  return &g_array_index (scene->points, TarePoint, shape->first_point);
}

static inline TareRect
tare_rect_around (double x, double y, double size)
{
  return (TareRect){ x - size / 2, y - size / 2, size, size };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareScene, tare_scene_free)
