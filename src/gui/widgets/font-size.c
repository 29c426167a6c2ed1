/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/widgets/font-size.h"

#define DEFAULT_DPI 96.0
#define POINTS_PER_INCH 72.0

double
tare_get_font_size (GtkWidget *widget)
{
  PangoContext *context = gtk_widget_get_pango_context (widget);
  const PangoFontDescription *font = pango_context_get_font_description (context);
  double size = pango_units_to_double (pango_font_description_get_size (font));
  double dpi = pango_cairo_context_get_resolution (context);

  if (!pango_font_description_get_size_is_absolute (font))
    size *= (dpi > 0 ? dpi : DEFAULT_DPI) / POINTS_PER_INCH;
  return MAX (size, 1);
}
