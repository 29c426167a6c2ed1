/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/widgets/tone.h"

#include "gui/widgets/labels.h"

void
tare_widget_set_tone (GtkWidget *widget, TareTone tone)
{
  tare_widget_set_class (widget, "error", tone == TARE_TONE_RED);
  tare_widget_set_class (widget, "warning", tone == TARE_TONE_AMBER);
  tare_widget_set_class (widget, "muted", tone == TARE_TONE_GREY);
  tare_widget_set_class (widget, "success", tone == TARE_TONE_GREEN);
}
