/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* A row that asks for the profiles of one side, as a file or a folder. It emits "chosen". */
#define TARE_TYPE_PROFILE_CHOOSER (tare_profile_chooser_get_type ())
G_DECLARE_FINAL_TYPE (TareProfileChooser, tare_profile_chooser, TARE, PROFILE_CHOOSER, AdwActionRow)

/* Returns NULL until one is chosen. */
const char *tare_profile_chooser_get_path (TareProfileChooser *self);

/* Where its file chooser starts. */
void tare_profile_chooser_set_folder (TareProfileChooser *self, const char *folder);
