/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/banner.h"

/* Quicker work is over before its progress is first shown. */
#define PROGRESS_INTERVAL_MS 100
#define QUIET_INTERVALS 4

struct _TareBanner
{
  GtkBox parent_instance;

  TareState *state;
  guint progress_source;
  guint n_intervals;

  GtkWidget *error_bar;
  GtkLabel *message;
  GtkWidget *activity_bar;
  GtkLabel *activity;
  GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE (TareBanner, tare_banner, GTK_TYPE_BOX)

static gboolean
show_progress (gpointer data)
{
  TareBanner *self = data;
  double fraction = tare_state_get_progress (self->state);

  if (++self->n_intervals < QUIET_INTERVALS)
    return G_SOURCE_CONTINUE;

  gtk_widget_show (self->activity_bar);
  gtk_label_set_text (self->activity, tare_state_get_activity (self->state));
  if (fraction > 0 && fraction < 1)
    gtk_progress_bar_set_fraction (self->progress, fraction);
  else
    gtk_progress_bar_pulse (self->progress);
  return G_SOURCE_CONTINUE;
}

static void
update (TareBanner *self)
{
  const char *error = tare_state_get_error (self->state);

  gtk_label_set_text (self->message, error);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->message), error);
  gtk_widget_set_visible (self->error_bar, error != NULL);

  if (tare_state_get_activity (self->state) == NULL)
    {
      g_clear_handle_id (&self->progress_source, g_source_remove);
      gtk_widget_hide (self->activity_bar);
    }
  else if (self->progress_source == 0)
    {
      self->n_intervals = 0;
      self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
    }
}

static void
dismiss (TareBanner *self)
{
  tare_state_dismiss_error (self->state);
}

void
tare_banner_follow (TareBanner *self, TareState *state)
{
  self->state = g_object_ref (state);
  g_signal_connect_object (state, "status-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

static void
tare_banner_dispose (GObject *object)
{
  TareBanner *self = TARE_BANNER (object);

  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_object (&self->state);

  G_OBJECT_CLASS (tare_banner_parent_class)->dispose (object);
}

static void
tare_banner_class_init (TareBannerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tare_banner_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/window/banner.ui");
  gtk_widget_class_bind_template_child (widget_class, TareBanner, error_bar);
  gtk_widget_class_bind_template_child (widget_class, TareBanner, message);
  gtk_widget_class_bind_template_child (widget_class, TareBanner, activity_bar);
  gtk_widget_class_bind_template_child (widget_class, TareBanner, activity);
  gtk_widget_class_bind_template_child (widget_class, TareBanner, progress);
  gtk_widget_class_bind_template_callback (widget_class, dismiss);
}

static void
tare_banner_init (TareBanner *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
