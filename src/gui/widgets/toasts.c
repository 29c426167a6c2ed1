/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/widgets/toasts.h"

#include <glib/gi18n.h>

#include "wording/baselines.h"

#define UNDO_SECONDS 10

static void
forget_toast (AdwToast *toast, GAction *undo)
{
  g_signal_handlers_disconnect_by_data (undo, toast);
}

static char *
describe_deed (TarePromoter *promoter)
{
  const TarePromotion *promotion = tare_promoter_get_promotion (promoter);

  switch (tare_promoter_get_deed (promoter))
    {
    case TARE_DEED_ADD_TO_BASELINE:
      return g_strdup (_ ("Added to the baseline"));
    case TARE_DEED_START_OVER:
      return g_strdup (_ ("Kept only the newest run"));
    case TARE_DEED_ADD_RUN:
      return g_strdup (_ ("Added as another run"));
    case TARE_DEED_STORE_BASELINE:
    case TARE_N_DEEDS:
    default:
      return promotion->n_kept > 0 ? tare_describe_update (promotion->n_updated, promotion->n_kept)
                                   : g_strdup (_ ("Stored as baseline"));
    }
}

static void
offer_undo (TarePromoter *promoter, AdwToastOverlay *overlay)
{
  GActionMap *window = G_ACTION_MAP (gtk_widget_get_root (GTK_WIDGET (overlay)));
  GAction *undo = window != NULL ? g_action_map_lookup_action (window, "undo") : NULL;
  g_autofree char *title = describe_deed (promoter);

  if (undo == NULL)
    return;

  AdwToast *toast = adw_toast_new (title);

  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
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
tare_toasts_follow (AdwToastOverlay *overlay, TareState *state, TarePromoter *promoter)
{
  g_signal_connect_object (state, "notice", G_CALLBACK (add_toast), overlay, G_CONNECT_SWAPPED);
  g_signal_connect_object (promoter, "done", G_CALLBACK (offer_undo), overlay, 0);
}

void
tare_toasts_show (TareState *state, AdwToast *toast)
{
  g_signal_emit_by_name (state, "notice", toast);
  g_object_unref (toast);
}
