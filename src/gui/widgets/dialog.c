/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/widgets/dialog.h"

#include <glib/gi18n.h>

#include "gui/widgets/popovers.h"
#include "gui/widgets/toasts.h"

typedef struct
{
  TareState *state;
} TareDialogPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (TareDialog, tare_dialog, ADW_TYPE_WINDOW)

static void
follow (TareDialog *self, const char *signal, void (*update) (TareDialog *))
{
  if (update == NULL)
    return;

  g_signal_connect_object (tare_dialog_get_state (self), signal, G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self);
}

/* A small main window still holds its dialogs. */
static void
fit_within (GtkWindow *window, GtkWindow *parent)
{
  int width, height;

  gtk_window_get_default_size (window, &width, &height);
  gtk_window_set_default_size (window, MIN (width, gtk_widget_get_width (GTK_WIDGET (parent))),
                               MIN (height, gtk_widget_get_height (GTK_WIDGET (parent))));
}

TareDialog *
tare_dialog_new (GType type, GtkWindow *parent, TareState *state)
{
  TareDialog *self = g_object_new (type, "transient-for", parent, NULL);
  TareDialogPrivate *priv = tare_dialog_get_instance_private (self);

  priv->state = g_object_ref (state);
  follow (self, "changed", TARE_DIALOG_GET_CLASS (self)->state_changed);
  follow (self, "store-changed", TARE_DIALOG_GET_CLASS (self)->store_changed);
  fit_within (GTK_WINDOW (self), parent);
  return self;
}

void
tare_dialog_present (GType type, GtkWindow *parent, TareState *state)
{
  gtk_window_present (GTK_WINDOW (tare_dialog_new (type, parent, state)));
}

TareState *
tare_dialog_get_state (TareDialog *self)
{
  TareDialogPrivate *priv = tare_dialog_get_instance_private (self);

  return priv->state;
}

void
tare_dialog_show_toast (TareDialog *self, AdwToast *toast)
{
  adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (adw_window_get_content (ADW_WINDOW (self))), toast);
}

void
tare_dialog_announce (GtkWindow *window, TareState *state, const char *format, ...)
{
  g_autofree char *markup = NULL;
  va_list arguments;

  va_start (arguments, format);
  markup = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);

  if (TARE_IS_DIALOG (window) && gtk_widget_get_visible (GTK_WIDGET (window)))
    tare_dialog_show_toast (TARE_DIALOG (window), adw_toast_new (markup));
  else
    tare_toasts_show (state, adw_toast_new (markup));
}

void
tare_dialog_show_error (GtkWindow *parent, const char *heading, const GError *error)
{
  gboolean has_parent = parent != NULL && gtk_widget_get_visible (GTK_WIDGET (parent));
  GtkWidget *alert = adw_message_dialog_new (has_parent ? parent : NULL, heading, error->message);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (alert), "close", _ ("_Close"));
  adw_message_dialog_set_default_response (ADW_MESSAGE_DIALOG (alert), "close");
  gtk_window_present (GTK_WINDOW (alert));
}

/* Work in progress may keep a closed dialog alive, but it must follow the state no longer. */
static void
tare_dialog_unrealize (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_data (tare_dialog_get_state (TARE_DIALOG (widget)), widget);
  tare_popovers_release (GTK_WINDOW (widget));

  GTK_WIDGET_CLASS (tare_dialog_parent_class)->unrealize (widget);
}

static void
tare_dialog_finalize (GObject *object)
{
  TareDialogPrivate *priv = tare_dialog_get_instance_private (TARE_DIALOG (object));

  g_clear_object (&priv->state);

  G_OBJECT_CLASS (tare_dialog_parent_class)->finalize (object);
}

static void
tare_dialog_class_init (TareDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tare_dialog_finalize;
  widget_class->unrealize = tare_dialog_unrealize;

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close", NULL);
}

static void
tare_dialog_init (TareDialog *self)
{
  gtk_window_set_modal (GTK_WINDOW (self), TRUE);
  gtk_window_set_destroy_with_parent (GTK_WINDOW (self), TRUE);
}
