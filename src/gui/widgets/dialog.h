/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "workspace/session/state.h"

/* A modal window on a TareState, which Escape closes. Its content must be an AdwToastOverlay. */
#define TARE_TYPE_DIALOG (tare_dialog_get_type ())
G_DECLARE_DERIVABLE_TYPE (TareDialog, tare_dialog, TARE, DIALOG, AdwWindow)

struct _TareDialogClass
{
  AdwWindowClass parent_class;

  /* Both are optional, and are called before the dialog is shown and then whenever the state says so. */
  void (*state_changed) (TareDialog *self);
  void (*store_changed) (TareDialog *self);
};

/* Creates a dialog of a derived @type, which GTK owns. */
TareDialog *tare_dialog_new (GType type, GtkWindow *parent, TareState *state);

/* Creates one and shows it. */
void tare_dialog_present (GType type, GtkWindow *parent, TareState *state);

TareState *tare_dialog_get_state (TareDialog *self);

/* Takes @toast. */
void tare_dialog_show_toast (TareDialog *self, AdwToast *toast);

/* Shows a toast of plain text in @window if that is a dialog still on screen, and else in the main window. */
void tare_dialog_announce (GtkWindow *window, TareState *state, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* Shows the message of @error in full, until it is dismissed. */
void tare_dialog_show_error (GtkWindow *parent, const char *heading, const GError *error);
