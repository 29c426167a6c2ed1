/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* A benchmark's name, with its metric after it in a lighter style. A name that is too long loses its leading
 * namespaces, so that the telling end stays. Like an inscription, it lays out nothing until it is drawn. */
#define TARE_TYPE_NAME_LABEL (tare_name_label_get_type ())
G_DECLARE_FINAL_TYPE (TareNameLabel, tare_name_label, TARE, NAME_LABEL, GtkWidget)

/* The first @shared_length bytes of @name are those of every name in the list. Either text may be NULL. */
void tare_name_label_set (TareNameLabel *self, const char *name, gsize shared_length, const char *metric);
