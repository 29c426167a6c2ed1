/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/detail/plot-area.h"

#include <glib/gi18n.h>

#define SCROLL_ZOOM 1.25
#define PAN_SHARE 0.1
#define DRAG_THRESHOLD 4
#define PIXELS_PER_SCROLL_STEP 25
#define RING_SIZE 15

struct _TarePlotArea
{
  TareCanvas parent_instance;

  TarePlot *plot;
  TarePoint pointer; /* NAN while it is outside */
  gssize cursor;     /* the point of the trend that the keyboard is on, or -1 */
  TareRect ring;     /* the mark that is ringed, if it has a width */

  TareScale gesture_start;
  gboolean is_dragging;
};

enum
{
  CHANGED,
  POINT_ACTIVATED,
  FINDING_ACTIVATED,
  CURSOR_MOVED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (TarePlotArea, tare_plot_area, TARE_TYPE_CANVAS)

static TareScene *
lay_out (gpointer data, const TarePlotStyle *style, double width, double height)
{
  TarePlotArea *self = data;

  return self->plot != NULL ? tare_plot_lay_out (self->plot, style, width, height) : NULL;
}

/* The scene, if it can be zoomed. */
static const TareScene *
get_zoomable (TarePlotArea *self)
{
  const TareScene *scene = tare_canvas_get_scene (TARE_CANVAS (self));

  return scene != NULL && scene->n_axes > 0 ? scene : NULL;
}

static void
set_ring (TarePlotArea *self, const TareMark *mark)
{
  TareRect ring = mark != NULL && mark->kind == TARE_MARK_DOT ? mark->area : (TareRect){ 0 };

  if (ring.x != self->ring.x || ring.y != self->ring.y || ring.width != self->ring.width)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->ring = ring;
}

static void
speak_summary (TarePlotArea *self)
{
  if (self->plot == NULL)
    {
      tare_canvas_set_spoken (TARE_CANVAS (self), _ ("Plot"), "");
      return;
    }

  /* Translators: a view, such as "Distribution". */
  g_autofree char *name = g_strdup_printf (_ ("%s plot"), tare_view_get_title (self->plot->view));
  g_autofree char *summary = tare_plot_summarize (self->plot);

  tare_canvas_set_spoken (TARE_CANVAS (self), name, summary);
}

static void
drop_cursor (TarePlotArea *self)
{
  if (self->cursor >= 0)
    {
      g_signal_emit (self, signals[CURSOR_MOVED], 0, NULL);
      speak_summary (self);
    }
  self->cursor = -1;
  set_ring (self, NULL);
}

static void
announce_change (TarePlotArea *self)
{
  drop_cursor (self);
  tare_canvas_invalidate (TARE_CANVAS (self));
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
set_zoom (TarePlotArea *self, const TareScene *scene, TareRange range)
{
  if (range.low == scene->axes[0].range.low && range.high == scene->axes[0].range.high)
    return;
  self->plot->is_zoomed = TRUE;
  self->plot->zoom = range;
  announce_change (self);
}

static void
zoom_at (TarePlotArea *self, double x, double factor)
{
  const TareScene *scene = get_zoomable (self);

  if (scene == NULL)
    return;

  const TareScale *axis = tare_scene_find_axis (scene, x);

  set_zoom (self, scene,
            tare_scale_zoom (axis, isnan (x) ? (axis->start + axis->end) / 2 : x, factor, scene->limits,
                             scene->least_span));
}

static void
pan (TarePlotArea *self, double share)
{
  const TareScene *scene = get_zoomable (self);

  if (scene != NULL)
    set_zoom (self, scene,
              tare_scale_pan (scene->axes, -share * (scene->axes->end - scene->axes->start), scene->limits));
}

static void
on_motion (TarePlotArea *self, double x, double y)
{
  self->pointer = (TarePoint){ x, y };
  if (self->is_dragging || self->cursor >= 0)
    return;

  const TareMark *mark = tare_canvas_find_mark (TARE_CANVAS (self), x, y);

  set_ring (self, mark);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                   mark != NULL && mark->click != TARE_CLICK_NOTHING ? "pointer" : NULL);
}

static void
on_leave (TarePlotArea *self)
{
  self->pointer = (TarePoint){ NAN, NAN };
  if (self->cursor < 0)
    set_ring (self, NULL);
}

/* A plain wheel is left to scroll the pane. */
static gboolean
on_scroll (TarePlotArea *self, double dx, double dy, GtkEventController *controller)
{
  GdkModifierType state = gtk_event_controller_get_current_event_state (controller);
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (GTK_EVENT_CONTROLLER_SCROLL (controller))
                      == GDK_SCROLL_UNIT_WHEEL;
  double step = is_wheel ? 1 : PIXELS_PER_SCROLL_STEP;

  if (state & GDK_CONTROL_MASK)
    zoom_at (self, self->pointer.x, pow (SCROLL_ZOOM, -dy / step));
  else if (state & GDK_SHIFT_MASK || fabs (dx) > fabs (dy))
    pan (self, (dx + dy) / step * PAN_SHARE);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_gesture_begin (TarePlotArea *self)
{
  const TareScene *scene = get_zoomable (self);

  if (scene != NULL)
    self->gesture_start = *tare_scene_find_axis (scene, self->pointer.x);
}

static void
on_drag_update (TarePlotArea *self, double dx, double dy, GtkGesture *gesture)
{
  const TareScene *scene = get_zoomable (self);

  if (scene == NULL || (!self->is_dragging && fabs (dx) < fmax (DRAG_THRESHOLD, fabs (dy))))
    return;
  if (!self->is_dragging)
    {
      self->is_dragging = TRUE;
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grabbing");
    }
  set_zoom (self, scene, tare_scale_pan (&self->gesture_start, dx, scene->limits));
}

static void
on_drag_end (TarePlotArea *self)
{
  self->is_dragging = FALSE;
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
}

static void
on_pinch (TarePlotArea *self, double factor, GtkGesture *gesture)
{
  const TareScene *scene = get_zoomable (self);
  double x, y;

  if (scene != NULL && factor > 0 && gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    set_zoom (self, scene,
              tare_scale_zoom (&self->gesture_start, x, factor, scene->limits, scene->least_span));
}

static void
on_click (TarePlotArea *self, int n_presses, double x, double y)
{
  const TareMark *mark = tare_canvas_find_mark (TARE_CANVAS (self), x, y);
  TareClick click = mark != NULL ? mark->click : TARE_CLICK_NOTHING;

  if (n_presses == 2)
    tare_plot_area_reset_zoom (self);
  else if (click == TARE_CLICK_CHOOSES_SET)
    g_signal_emit (self, signals[POINT_ACTIVATED], 0, (guint) mark->index);
  else if (click == TARE_CLICK_CHOOSES_FINDING)
    g_signal_emit (self, signals[FINDING_ACTIVATED], 0, (guint) mark->index);
  else if (click == TARE_CLICK_SHOWS_ALL)
    {
      self->plot->shows_all = tare_plot_has_outliers (self->plot);
      tare_plot_area_reset_zoom (self);
    }
  else
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

/* The dot of the trend that is @step points on from the cursor, or the newest if there is no cursor. */
static const TareMark *
find_stop (TarePlotArea *self, const TareScene *scene, int step)
{
  for (guint i = scene->marks->len; i-- > 0;)
    {
      const TareMark *mark = &g_array_index (scene->marks, TareMark, i);

      if (mark->kind == TARE_MARK_DOT && (self->cursor < 0 || (gssize) mark->index == self->cursor + step))
        return mark;
    }
  return NULL;
}

static void
step_sideways (TarePlotArea *self, const TareScene *scene, int step)
{
  const TareMark *mark = self->plot->view == TARE_VIEW_TREND ? find_stop (self, scene, step) : NULL;

  if (mark == NULL)
    {
      pan (self, step * PAN_SHARE);
      return;
    }

  g_autofree char *text = tare_scene_describe_mark (scene, mark, mark->area.x);

  self->cursor = (gssize) mark->index;
  set_ring (self, mark);
  tare_canvas_set_spoken (TARE_CANVAS (self), text, "");
  g_signal_emit (self, signals[CURSOR_MOVED], 0, text);
}

static gboolean
on_key (TarePlotArea *self, guint key, guint code, GdkModifierType state)
{
  const TareScene *scene = get_zoomable (self);

  if (scene == NULL || state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;

  const TareMark *stop = self->cursor >= 0 ? find_stop (self, scene, 0) : NULL;

  if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    tare_plot_area_zoom (self, TARE_ZOOM_STEP);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    tare_plot_area_zoom (self, 1 / TARE_ZOOM_STEP);
  else if (key == GDK_KEY_0 || key == GDK_KEY_KP_0 || key == GDK_KEY_Home)
    tare_plot_area_reset_zoom (self);
  else if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    step_sideways (self, scene, key == GDK_KEY_Left ? -1 : 1);
  else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space) && stop != NULL
           && stop->click == TARE_CLICK_CHOOSES_SET)
    g_signal_emit (self, signals[POINT_ACTIVATED], 0, (guint) stop->index);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
tare_plot_area_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TarePlotArea *self = TARE_PLOT_AREA (widget);
  const TareScene *scene = tare_canvas_get_scene (TARE_CANVAS (self));

  GTK_WIDGET_CLASS (tare_plot_area_parent_class)->snapshot (widget, snapshot);
  if (scene == NULL || self->ring.width == 0)
    return;

  TareColor text = scene->style.palette->text;
  GdkRGBA color = { text.red, text.green, text.blue, 1 };
  double size = fmax (RING_SIZE, self->ring.width + 10);
  TareRect area =
      tare_rect_around (self->ring.x + self->ring.width / 2, self->ring.y + self->ring.height / 2, size);
  GskRoundedRect outline;

  gsk_rounded_rect_init_from_rect (&outline, &GRAPHENE_RECT_INIT (area.x, area.y, size, size), size / 2);
  gtk_snapshot_append_border (snapshot, &outline, (float[]){ 2, 2, 2, 2 },
                              (GdkRGBA[]){ color, color, color, color });
}

static void
tare_plot_area_class_init (TarePlotAreaClass *klass)
{
  GType type = G_TYPE_FROM_CLASS (klass);

  GTK_WIDGET_CLASS (klass)->snapshot = tare_plot_area_snapshot;
  signals[CHANGED] = g_signal_new ("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[POINT_ACTIVATED] = g_signal_new ("point-activated", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                           G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[FINDING_ACTIVATED] = g_signal_new ("finding-activated", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                             NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[CURSOR_MOVED] = g_signal_new ("cursor-moved", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                        G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
tare_plot_area_init (TarePlotArea *self)
{
  gpointer motion =
      tare_canvas_listen (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  gpointer drag =
      tare_canvas_listen (self, gtk_gesture_drag_new (), "drag-update", G_CALLBACK (on_drag_update));
  gpointer pinch = tare_canvas_listen (self, gtk_gesture_zoom_new (), "scale-changed", G_CALLBACK (on_pinch));

  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_gesture_begin), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_gesture_begin), self);
  tare_canvas_listen (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
                      G_CALLBACK (on_scroll));
  tare_canvas_listen (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_click));
  tare_canvas_listen (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
  tare_canvas_listen (self, gtk_event_controller_focus_new (), "leave", G_CALLBACK (drop_cursor));

  self->pointer = (TarePoint){ NAN, NAN };
  self->cursor = -1;
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  tare_canvas_set_source (TARE_CANVAS (self), lay_out, self);
}

void
tare_plot_area_set_plot (TarePlotArea *self, TarePlot *plot)
{
  self->plot = plot;
  drop_cursor (self);
  tare_canvas_invalidate (TARE_CANVAS (self));
  speak_summary (self);
}

void
tare_plot_area_zoom (TarePlotArea *self, double factor)
{
  zoom_at (self, NAN, factor);
}

void
tare_plot_area_reset_zoom (TarePlotArea *self)
{
  if (self->plot == NULL)
    return;
  self->plot->is_zoomed = FALSE;
  announce_change (self);
}
