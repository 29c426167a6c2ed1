/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/cause/flame-area.h"

#include <glib/gi18n.h>
#include <math.h>

#include "wording/functions.h"

#define PIXELS_PER_SCROLL_STEP 20
#define ROWS_PER_WHEEL_STEP 3
#define LEAST_REVEALED_SHARE 0.01

struct _TareFlameArea
{
  TareCanvas parent_instance;

  TareFlame flame;
  char *search;
  GtkAdjustment *rows;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (TareFlameArea, tare_flame_area, TARE_TYPE_CANVAS)

static TareScene *
lay_out (gpointer data, const TarePlotStyle *style, double width, double height)
{
  TareFlameArea *self = data;

  return self->flame.tree != NULL ? tare_flame_lay_out (&self->flame, style, width, height) : NULL;
}

static TareCallFrame
get_frame (TareFlameArea *self, guint32 frame)
{
  return tare_call_tree_get_frame (self->flame.tree, frame);
}

/* The frame with the focus stays in view. */
static void
update_rows (TareFlameArea *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  TarePlotStyle style = tare_canvas_get_style (widget);
  int width = gtk_widget_get_width (widget);

  if (self->flame.tree == NULL || width == 0)
    return;

  double focus = get_frame (self, self->flame.focus).depth;
  double n_shown = tare_flame_count_shown_rows (&self->flame, &style, width, gtk_widget_get_height (widget));
  double n_rows = MAX (tare_flame_count_rows (&self->flame, width), focus + 1);
  double first = gtk_adjustment_get_value (self->rows);

  gtk_adjustment_configure (self->rows, CLAMP (first, focus + 1 - n_shown, focus), 0, MAX (n_rows, n_shown),
                            1, n_shown, n_shown);
}

static void
announce_change (TareFlameArea *self)
{
  TareCallFrame frame = get_frame (self, self->flame.focus);
  g_autofree char *summary = tare_flame_summarize (&self->flame);
  g_autofree char *focus =
      tare_call_frame_describe (tare_call_tree_get_explanation (self->flame.tree), &frame);

  update_rows (self);
  tare_canvas_set_spoken (TARE_CANVAS (self),
                          self->flame.focus != TARE_ROOT_FRAME ? focus : _ ("Flame graph"), summary);
  tare_canvas_invalidate (TARE_CANVAS (self));
  g_signal_emit (self, changed_signal, 0);
}

static void
on_rows_scrolled (TareFlameArea *self)
{
  guint first_row = (guint) round (gtk_adjustment_get_value (self->rows));

  if (first_row != self->flame.first_row)
    tare_canvas_invalidate (TARE_CANVAS (self));
  self->flame.first_row = first_row;
}

static gboolean
on_scroll (TareFlameArea *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  double step = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
                    ? ROWS_PER_WHEEL_STEP
                    : 1. / PIXELS_PER_SCROLL_STEP;

  gtk_adjustment_set_value (self->rows, gtk_adjustment_get_value (self->rows) + dy * step);
  return GDK_EVENT_STOP;
}

static guint32
find_frame (TareFlameArea *self, double x, double y)
{
  const TareScene *scene = tare_canvas_get_scene (TARE_CANVAS (self));

  return scene != NULL ? tare_flame_find_frame (scene, x, y) : TARE_NO_INDEX;
}

static void
on_motion (TareFlameArea *self, double x, double y)
{
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                   find_frame (self, x, y) != TARE_NO_INDEX ? "pointer" : NULL);
}

static void
on_click (TareFlameArea *self, int n_presses, double x, double y)
{
  guint32 frame = find_frame (self, x, y);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (frame != TARE_NO_INDEX && n_presses == 1)
    tare_flame_area_zoom (self, frame);
}

static guint32
find_ancestor (TareFlameArea *self, guint32 frame, guint32 depth)
{
  while (get_frame (self, frame).depth > depth)
    frame = get_frame (self, frame).parent;
  return frame;
}

/* Above the frame that fills the width, down is towards that. Below it, down follows the colour. */
static guint32
find_below (TareFlameArea *self, guint32 frame)
{
  guint32 depth = get_frame (self, frame).depth, first;

  if (depth < get_frame (self, self->flame.zoom).depth)
    return find_ancestor (self, self->flame.zoom, depth + 1);

  guint32 n = tare_call_tree_list_children (self->flame.tree, frame, &first);

  for (guint32 i = first; i < first + n; i++)
    if (get_frame (self, i).shift == TARE_FUNCTION_SLOWER
        || get_frame (self, i).leads_to == TARE_FUNCTION_SLOWER)
      return i;
  return n > 0 ? first : frame;
}

static guint32
find_beside (TareFlameArea *self, guint32 frame, int step)
{
  guint32 parent = get_frame (self, frame).parent, first = frame;
  guint32 n = parent != TARE_NO_INDEX ? tare_call_tree_list_children (self->flame.tree, parent, &first) : 1;

  return (guint32) CLAMP ((gint64) frame + step, first, (gint64) first + n - 1);
}

static gboolean
on_key (TareFlameArea *self, guint key, guint code, GdkModifierType state)
{
  guint32 focus = self->flame.focus;

  if (self->flame.tree == NULL || state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Up)
    tare_flame_area_reveal (self, focus != TARE_ROOT_FRAME ? get_frame (self, focus).parent : focus);
  else if (key == GDK_KEY_Down)
    tare_flame_area_reveal (self, find_below (self, focus));
  else if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    tare_flame_area_reveal (self, find_beside (self, focus, key == GDK_KEY_Left ? -1 : 1));
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space || key == GDK_KEY_plus
           || key == GDK_KEY_KP_Add)
    tare_flame_area_zoom (self, focus);
  else if (key == GDK_KEY_BackSpace || key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    tare_flame_area_zoom_out (self);
  else if (key == GDK_KEY_Home || key == GDK_KEY_0 || key == GDK_KEY_KP_0)
    tare_flame_area_zoom (self, TARE_ROOT_FRAME);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
tare_flame_area_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  update_rows (TARE_FLAME_AREA (widget));
}

static void
tare_flame_area_finalize (GObject *object)
{
  TareFlameArea *self = TARE_FLAME_AREA (object);

  g_free (self->search);
  g_object_unref (self->rows);
  G_OBJECT_CLASS (tare_flame_area_parent_class)->finalize (object);
}

static void
tare_flame_area_class_init (TareFlameAreaClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tare_flame_area_finalize;
  GTK_WIDGET_CLASS (klass)->size_allocate = tare_flame_area_size_allocate;
  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
tare_flame_area_init (TareFlameArea *self)
{
  tare_canvas_listen (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  tare_canvas_listen (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
                      G_CALLBACK (on_scroll));
  tare_canvas_listen (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_click));
  tare_canvas_listen (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));

  self->rows = g_object_ref_sink (gtk_adjustment_new (0, 0, 1, 1, 1, 1));
  g_signal_connect_object (self->rows, "value-changed", G_CALLBACK (on_rows_scrolled), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  tare_canvas_set_source (TARE_CANVAS (self), lay_out, self);
}

void
tare_flame_area_set_tree (TareFlameArea *self, TareCallTree *tree)
{
  tare_canvas_invalidate (TARE_CANVAS (self));
  self->flame = (TareFlame){ tree, .search = self->search };
  gtk_adjustment_set_value (self->rows, 0);
  if (tree != NULL)
    announce_change (self);
}

const TareFlame *
tare_flame_area_get_flame (TareFlameArea *self)
{
  return &self->flame;
}

GtkAdjustment *
tare_flame_area_get_adjustment (TareFlameArea *self)
{
  return self->rows;
}

void
tare_flame_area_set_search (TareFlameArea *self, const char *text)
{
  tare_canvas_invalidate (TARE_CANVAS (self));
  g_free (self->search);
  self->flame.search = self->search = g_strdup (text);
}

void
tare_flame_area_zoom (TareFlameArea *self, guint32 frame)
{
  self->flame.zoom = self->flame.focus = frame;

  /* Its callees matter more than its callers. */
  gtk_adjustment_set_upper (self->rows, G_MAXINT);
  gtk_adjustment_set_value (self->rows,
                            get_frame (self, frame).depth - gtk_adjustment_get_page_size (self->rows) / 3);
  announce_change (self);
}

void
tare_flame_area_zoom_out (TareFlameArea *self)
{
  guint32 frame = self->flame.zoom;
  double width = get_frame (self, frame).width;

  /* A caller of the same width would look the same. */
  while (frame != TARE_ROOT_FRAME && get_frame (self, frame).width <= width * (1 + LEAST_REVEALED_SHARE))
    frame = get_frame (self, frame).parent;
  tare_flame_area_zoom (self, frame);
}

void
tare_flame_area_reveal (TareFlameArea *self, guint32 frame)
{
  TareCallFrame wanted = get_frame (self, frame);
  guint32 depth = MIN (wanted.depth, get_frame (self, self->flame.zoom).depth);

  /* Out as far as the caller that both share, and then in until it is wide enough. */
  if (find_ancestor (self, frame, depth) != find_ancestor (self, self->flame.zoom, depth))
    while (find_ancestor (self, frame, get_frame (self, self->flame.zoom).depth) != self->flame.zoom)
      self->flame.zoom = get_frame (self, self->flame.zoom).parent;
  while (wanted.width < get_frame (self, self->flame.zoom).width * LEAST_REVEALED_SHARE)
    self->flame.zoom = find_ancestor (self, frame, get_frame (self, self->flame.zoom).depth + 1);
  self->flame.focus = frame;
  announce_change (self);
}
