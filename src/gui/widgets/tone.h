/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "wording/certainty.h"

/* Gives @widget the style class of @tone, in place of any other tone's. */
void tare_widget_set_tone (GtkWidget *widget, TareTone tone);
