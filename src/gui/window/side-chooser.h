/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "workspace/session/outcome.h"

/* Fills @box with all that could be put on @side: builds of its source, files and stored sets. */
void tare_side_chooser_fill (GtkBox *box, const TareOutcome *outcome, TareSide side);
