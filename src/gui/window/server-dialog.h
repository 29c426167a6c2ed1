/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "workspace/session/state.h"

/* Asks for the address of a server and two of its builds, and puts those on the two sides. */
#define TARE_TYPE_SERVER_DIALOG (tare_server_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TareServerDialog, tare_server_dialog, TARE, SERVER_DIALOG, AdwWindow)

/* It connects at once to @address, or for NULL to the server that is on show, if there is one. */
void tare_server_dialog_present (GtkWindow *parent, TareState *state, const char *address);
