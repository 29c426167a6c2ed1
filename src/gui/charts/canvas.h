/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "plot/scene/scene.h"

/* Shows a scene in the desktop's style, with a tooltip for each of its marks. The scene is laid out when it
 * is first needed and painted once, so that redrawing and hovering cost next to nothing. */

#define TARE_TYPE_CANVAS (tare_canvas_get_type ())
G_DECLARE_DERIVABLE_TYPE (TareCanvas, tare_canvas, TARE, CANVAS, GtkWidget)

struct _TareCanvasClass
{
  GtkWidgetClass parent_class;
};

/* Returns NULL to show nothing. */
typedef TareScene *(*TareLayOutFunc) (gpointer data, const TarePlotStyle *style, double width, double height);

GtkWidget *tare_canvas_new (TareLayOutFunc lay_out, gpointer data);
void tare_canvas_set_source (TareCanvas *self, TareLayOutFunc lay_out, gpointer data);

/* Drops the scene. Call it before freeing or changing anything that the scene was made from. */
void tare_canvas_invalidate (TareCanvas *self);

/* The current scene, or NULL if there is nothing to show or no room for it. */
const TareScene *tare_canvas_get_scene (TareCanvas *self);

/* As tare_scene_find_mark(), or NULL without a scene. */
const TareMark *tare_canvas_find_mark (TareCanvas *self, double x, double y);

/* Sets what a screen reader calls the picture, and what it says of it. */
void tare_canvas_set_spoken (TareCanvas *self, const char *name, const char *summary);

/* Adds and returns @controller, whose @signal calls @handler with the canvas first. */
gpointer tare_canvas_listen (gpointer self, gpointer controller, const char *signal, GCallback handler);

/* The colours of the current desktop style. */
const TarePalette *tare_canvas_get_palette (void);

/* Those, with the font of @widget. */
TarePlotStyle tare_canvas_get_style (GtkWidget *widget);
