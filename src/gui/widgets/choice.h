/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* One of several things to open: a flat button with a title and a smaller line below it. */
typedef struct
{
  const char *title; /* these three are plain text; the subtitle may be NULL */
  const char *subtitle;
  const char *tooltip;
  const char *action;
  GVariant *target; /* floating, or NULL */
  gboolean is_current;
  const char *tag; /* a word or two beside the title, or NULL */
} TareChoice;

/* Choosing it closes any popover around it. */
void tare_choices_append (GtkBox *box, const TareChoice *choice);
void tare_choices_append_heading (GtkBox *box, const char *title);
void tare_choices_clear (GtkBox *box);
