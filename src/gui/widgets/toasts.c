/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/widgets/toasts.h"

#include <glib/gi18n.h>

#define UNDO_SECONDS 10

static void
forget_toast (AdwToast *toast, GAction *undo)
{
  g_signal_handlers_disconnect_by_data (undo, toast);
}

static void
offer_undo (AdwToastOverlay *overlay, GParamSpec *pspec, GAction *undo)
{
  AdwToast *toast;

  if (!g_action_get_enabled (undo))
    return;

  toast = adw_toast_new (_ ("Stored as baseline"));
  adw_toast_set_button_label (toast, _ ("_Undo"));
  adw_toast_set_action_name (toast, "win.undo");
  adw_toast_set_timeout (toast, UNDO_SECONDS);
  g_signal_connect_object (undo, "notify::enabled", G_CALLBACK (adw_toast_dismiss), toast, G_CONNECT_SWAPPED);
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (forget_toast), undo, 0);
  adw_toast_overlay_add_toast (overlay, toast);
}

static void
add_toast (AdwToastOverlay *overlay, AdwToast *toast)
{
  adw_toast_overlay_add_toast (overlay, g_object_ref (toast));
}

void
tare_toasts_follow (AdwToastOverlay *overlay, TareState *state, GAction *undo)
{
  g_signal_connect_object (state, "notice", G_CALLBACK (add_toast), overlay, G_CONNECT_SWAPPED);
  g_signal_connect_object (undo, "notify::enabled", G_CALLBACK (offer_undo), overlay, G_CONNECT_SWAPPED);
}

void
tare_toasts_show (TareState *state, AdwToast *toast)
{
  g_signal_emit_by_name (state, "notice", toast);
  g_object_unref (toast);
}
