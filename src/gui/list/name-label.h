/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "wording/headings.h"

/* A benchmark's title, with its suite after it in a lighter style. Where room is short the suite goes first,
 * then those parts of the title that tell it from no other. Like an inscription, it lays out nothing until it
 * is drawn. */
#define TARE_TYPE_NAME_LABEL (tare_name_label_get_type ())
G_DECLARE_FINAL_TYPE (TareNameLabel, tare_name_label, TARE, NAME_LABEL, GtkWidget)

/* Both are borrowed until the next call, and NULL to show nothing. */
void tare_name_label_set (TareNameLabel *self, const TareHeadings *headings, const TareGroup *group);
