/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* A label that starts at the leading edge and wraps. @css_class may be NULL. */
GtkLabel *tare_label_new_wrapping (const char *css_class);

/* Cheap enough to call for every label on each selection. @tooltip may be NULL. */
void tare_label_set_tooltip (GtkLabel *label, const char *tooltip);

/* Sets plain text and a tooltip, and hides @label while there is no text. Either may be NULL. */
void tare_label_show (GtkLabel *label, const char *text, const char *tooltip);

void tare_widget_set_class (GtkWidget *widget, const char *css_class, gboolean is_set);

/* What is typed in @field, without the spaces around it. Free it. */
char *tare_field_copy_text (GtkEditable *field);

/* @description is plain text. */
void tare_status_page_show (AdwStatusPage *page, const char *icon, const char *title,
                            const char *description);
