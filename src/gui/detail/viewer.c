/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/detail/viewer.h"

#include "gui/detail/plot-area.h"
#include "workspace/session/work.h"

/* Up to this many samples and resampled pairs take a few milliseconds, which is better than a blank frame. */
#define MOST_SAMPLES_AT_ONCE 30000
#define MOST_RESAMPLED_AT_ONCE 400000

struct _TareViewer
{
  GtkBox parent_instance;

  GSimpleActionGroup *actions;
  TareSubject *subject; /* NULL while it is being prepared */
  TareTrend *trend;
  TareWork *preparing;
  TarePlot plot;
  char *name; /* of the row that the zoom belongs to */
  char *metric;
  gboolean has_asked_for_trend;

  TarePlotArea *area;
  GtkSpinner *spinner;
  GtkLabel *readout;
  GtkMenuButton *view_menu;
  GtkWidget *scaling_button;
  GtkWidget *shape_options;
};

enum
{
  TREND_WANTED,
  SET_ACTIVATED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (TareViewer, tare_viewer, GTK_TYPE_BOX)

static GSimpleAction *
get_action (TareViewer *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), name));
}

static void
update_actions (TareViewer *self)
{
  const TarePlot *plot = &self->plot;
  gboolean is_drawn = plot->samples != NULL && tare_plot_explain_absence (plot) == NULL;
  gboolean can_zoom = is_drawn && plot->view != TARE_VIEW_SCALING;
  gboolean allows_log = is_drawn && tare_plot_allows_log (plot);
  gboolean has_shapes = is_drawn && plot->view == TARE_VIEW_DISTRIBUTION;
  int n_sides = has_shapes ? (plot->samples->sides[0].n > 0) + (plot->samples->sides[1].n > 0) : 0;

  g_simple_action_set_enabled (get_action (self, "zoom-in"), can_zoom);
  g_simple_action_set_enabled (get_action (self, "zoom-out"), can_zoom);
  g_simple_action_set_enabled (get_action (self, "zoom-reset"), is_drawn && plot->is_zoomed);
  g_simple_action_set_enabled (get_action (self, "log-scale"), allows_log);
  g_simple_action_set_enabled (get_action (self, "outliers"),
                               is_drawn && !(allows_log && plot->is_log) && tare_plot_has_outliers (plot));
  g_simple_action_set_enabled (get_action (self, "histogram"), n_sides > 0);
  g_simple_action_set_enabled (get_action (self, "side-by-side"), n_sides > 1);
  g_simple_action_set_state (get_action (self, "outliers"), g_variant_new_boolean (plot->shows_all));
}

static void
refresh (TareViewer *self)
{
  TareView view = self->plot.view;

  self->plot.samples = self->subject != NULL ? self->subject->samples : NULL;
  self->plot.trend = self->trend;
  if (self->subject != NULL && view == TARE_VIEW_PAIRS)
    tare_samples_resample (self->subject->samples);

  tare_plot_area_set_plot (self->area, self->subject != NULL ? &self->plot : NULL);
  gtk_spinner_set_spinning (self->spinner, self->preparing != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->spinner), self->preparing != NULL);
  gtk_widget_set_visible (self->shape_options, view == TARE_VIEW_DISTRIBUTION);
  if (self->subject != NULL)
    gtk_widget_set_visible (self->scaling_button,
                            view == TARE_VIEW_SCALING || self->subject->row.scaling != NULL);
  gtk_menu_button_set_label (self->view_menu, tare_view_get_title (view));
  update_actions (self);

  if (self->subject != NULL && view == TARE_VIEW_TREND && self->trend == NULL && !self->has_asked_for_trend)
    {
      self->has_asked_for_trend = TRUE;
      g_signal_emit (self, signals[TREND_WANTED], 0);
    }
}

static void
change_view (GSimpleAction *action, GVariant *state, gpointer data)
{
  TareViewer *self = data;
  TareView previous = self->plot.view;

  if (!tare_view_from_id (g_variant_get_string (state, NULL), &self->plot.view))
    return;

  /* Only these two share their horizontal axis. */
  if (MAX (previous, self->plot.view) > TARE_VIEW_PERCENTILES && previous != self->plot.view)
    self->plot.is_zoomed = FALSE;
  g_simple_action_set_state (action, state);
  refresh (self);
}

static void
change_option (GSimpleAction *action, GVariant *state, gpointer data)
{
  TareViewer *self = data;
  const char *name = g_action_get_name (G_ACTION (action));
  gboolean is_on = g_variant_get_boolean (state);

  if (g_str_equal (name, "histogram"))
    self->plot.is_histogram = is_on;
  else if (g_str_equal (name, "side-by-side"))
    self->plot.is_side_by_side = is_on;
  else
    {
      *(g_str_equal (name, "log-scale") ? &self->plot.is_log : &self->plot.shows_all) = is_on;
      self->plot.is_zoomed &= self->plot.view == TARE_VIEW_RUN_ORDER || self->plot.view == TARE_VIEW_TREND;
    }
  g_simple_action_set_state (action, state);
  refresh (self);
}

static void
zoom_in (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  tare_plot_area_zoom (TARE_VIEWER (data)->area, TARE_ZOOM_STEP);
}

static void
zoom_out (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  tare_plot_area_zoom (TARE_VIEWER (data)->area, 1 / TARE_ZOOM_STEP);
}

static void
zoom_reset (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  tare_plot_area_reset_zoom (TARE_VIEWER (data)->area);
}

static void
on_point_activated (TareViewer *self, guint index)
{
  g_signal_emit (self, signals[SET_ACTIVATED], 0, tare_trend_get_moment (self->plot.trend, index)->set_id);
}

static void
on_cursor_moved (TareViewer *self, const char *text)
{
  gtk_label_set_text (self->readout, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (self->readout), text != NULL);
}

static void
prepare_in_thread (TareWork *work)
{
  TareSubject *subject = work->data;

  subject->samples = tare_samples_new (&subject->row);
  tare_samples_resample (subject->samples);
}

static void
on_prepared (gpointer self, TareWork *work)
{
  TARE_VIEWER (self)->subject = g_steal_pointer (&work->data);
  refresh (self);
}

static void
prepare (TareViewer *self, TareSubject *subject)
{
  const TareRow *row = &subject->row;

  if (row->summary[0].n_samples + row->summary[1].n_samples <= MOST_SAMPLES_AT_ONCE
      && (gsize) row->bootstrap.n_pairs * row->settings->resamples <= MOST_RESAMPLED_AT_ONCE)
    {
      subject->samples = tare_samples_new (row);
      self->subject = subject;
      return;
    }

  tare_work_start ((TareWork){ prepare_in_thread, on_prepared, TARE_WORK_ASIDE, &self->preparing, self,
                               .data = subject, .free_data = (GDestroyNotify) tare_subject_free });
}

static void
drop_subject (TareViewer *self)
{
  if (self->area != NULL)
    tare_plot_area_set_plot (self->area, NULL);
  tare_work_cancel (&self->preparing);
  g_clear_pointer (&self->subject, tare_subject_free);
  g_clear_pointer (&self->trend, tare_trend_free);
  self->has_asked_for_trend = FALSE;
}

static void
tare_viewer_dispose (GObject *object)
{
  TareViewer *self = TARE_VIEWER (object);

  drop_subject (self);
  g_clear_pointer (&self->name, g_free);
  g_clear_pointer (&self->metric, g_free);
  g_clear_object (&self->actions);
  gtk_widget_dispose_template (GTK_WIDGET (self), TARE_TYPE_VIEWER);
  G_OBJECT_CLASS (tare_viewer_parent_class)->dispose (object);
}

static void
tare_viewer_class_init (TareViewerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tare_viewer_dispose;
  signals[TREND_WANTED] =
      g_signal_new ("trend-wanted", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[SET_ACTIVATED] = g_signal_new ("set-activated", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                         G_TYPE_NONE, 1, G_TYPE_INT64);

  g_type_ensure (TARE_TYPE_PLOT_AREA);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/detail/viewer.ui");
  gtk_widget_class_bind_template_child (widget_class, TareViewer, area);
  gtk_widget_class_bind_template_child (widget_class, TareViewer, spinner);
  gtk_widget_class_bind_template_child (widget_class, TareViewer, readout);
  gtk_widget_class_bind_template_child (widget_class, TareViewer, view_menu);
  gtk_widget_class_bind_template_child (widget_class, TareViewer, scaling_button);
  gtk_widget_class_bind_template_child (widget_class, TareViewer, shape_options);
  gtk_widget_class_bind_template_callback (widget_class, update_actions);
  gtk_widget_class_bind_template_callback (widget_class, on_point_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_cursor_moved);
}

static void
tare_viewer_init (TareViewer *self)
{
  static const GActionEntry entries[] = {
    { "view", NULL, "s", "'distribution'", change_view },
    { "log-scale", NULL, NULL, "false", change_option },
    { "outliers", NULL, NULL, "false", change_option },
    { "histogram", NULL, NULL, "false", change_option },
    { "side-by-side", NULL, NULL, "false", change_option },
    { "zoom-in", zoom_in },
    { "zoom-out", zoom_out },
    { "zoom-reset", zoom_reset },
  };

  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "detail", G_ACTION_GROUP (self->actions));
  gtk_widget_init_template (GTK_WIDGET (self));
  refresh (self);
}

void
tare_viewer_take_subject (TareViewer *self, TareSubject *subject)
{
  drop_subject (self);
  if (subject != NULL
      && (g_strcmp0 (subject->row.name, self->name) != 0
          || g_strcmp0 (subject->row.metric, self->metric) != 0))
    {
      g_free (self->name);
      g_free (self->metric);
      self->name = g_strdup (subject->row.name);
      self->metric = g_strdup (subject->row.metric);
      self->plot.is_zoomed = FALSE;
      self->plot.shows_all = FALSE;
    }
  if (subject != NULL)
    prepare (self, subject);
  refresh (self);
}

void
tare_viewer_take_trend (TareViewer *self, TareTrend *trend)
{
  g_autoptr (TareTrend) previous = self->trend;

  self->trend = trend;
  self->has_asked_for_trend = FALSE;
  refresh (self);
}

GActionGroup *
tare_viewer_get_actions (TareViewer *self)
{
  return G_ACTION_GROUP (self->actions);
}

const TarePlot *
tare_viewer_get_plot (TareViewer *self)
{
  return &self->plot;
}

void
tare_viewer_set_plot_height (TareViewer *self, int height, int room)
{
  int around = gtk_widget_get_allocated_height (GTK_WIDGET (self))
               - gtk_widget_get_allocated_height (GTK_WIDGET (self->area));

  gtk_widget_set_size_request (GTK_WIDGET (self->area), -1, MAX (MIN (height, room - around), 0));
}
