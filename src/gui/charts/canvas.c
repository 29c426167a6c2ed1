/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/charts/canvas.h"

#include <adwaita.h>

#include "plot/scene/paint.h"

#define LEAST_SIZE 12

typedef struct
{
  TareLayOutFunc lay_out;
  gpointer data;
  TareScene *scene;
  GskRenderNode *picture;
} TareCanvasPrivate;

G_DEFINE_TYPE_WITH_PRIVATE (TareCanvas, tare_canvas, GTK_TYPE_WIDGET)

const TarePalette *
tare_canvas_get_palette (void)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();

  return tare_palette_get (adw_style_manager_get_dark (manager),
                           adw_style_manager_get_high_contrast (manager));
}

TarePlotStyle
tare_canvas_get_style (GtkWidget *widget)
{
  return (TarePlotStyle){ tare_canvas_get_palette (), gtk_widget_get_pango_context (widget) };
}

static void
drop_scene (TareCanvasPrivate *priv)
{
  g_clear_pointer (&priv->scene, tare_scene_free);
  g_clear_pointer (&priv->picture, gsk_render_node_unref);
}

const TareScene *
tare_canvas_get_scene (TareCanvas *self)
{
  TareCanvasPrivate *priv = tare_canvas_get_instance_private (self);
  GtkWidget *widget = GTK_WIDGET (self);
  int width = gtk_widget_get_width (widget);
  int height = gtk_widget_get_height (widget);
  TarePlotStyle style = tare_canvas_get_style (widget);

  if (priv->scene != NULL
      && (priv->scene->width != width || priv->scene->height != height
          || priv->scene->style.palette != style.palette))
    drop_scene (priv);
  if (priv->scene == NULL && priv->lay_out != NULL && MIN (width, height) >= LEAST_SIZE)
    priv->scene = priv->lay_out (priv->data, &style, width, height);
  return priv->scene;
}

const TareMark *
tare_canvas_find_mark (TareCanvas *self, double x, double y)
{
  const TareScene *scene = tare_canvas_get_scene (self);

  return scene != NULL ? tare_scene_find_mark (scene, x, y) : NULL;
}

static cairo_surface_t *
render (const TareScene *scene, int scale)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) scene->width * scale,
                                                       (int) scene->height * scale);

  cairo_surface_set_device_scale (image, scale, scale);

  cairo_t *cr = cairo_create (image);

  tare_scene_paint (scene, cr);
  cairo_destroy (cr);
  cairo_surface_flush (image);
  return image;
}

static GdkTexture *
new_texture (cairo_surface_t *image)
{
  int height = cairo_image_surface_get_height (image);
  gsize stride = cairo_image_surface_get_stride (image);
  g_autoptr (GBytes) pixels =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (image), height * stride,
                                  (GDestroyNotify) cairo_surface_destroy, cairo_surface_reference (image));

  return gdk_memory_texture_new (cairo_image_surface_get_width (image), height, GDK_MEMORY_DEFAULT, pixels,
                                 stride);
}

/* The scene is painted once, as a node of its shapes would be replayed on each frame. A GPU keeps a texture,
 * but the Cairo renderer would convert it pixel by pixel each time. */
static GskRenderNode *
new_picture (GtkWidget *widget, const TareScene *scene)
{
  cairo_surface_t *image = render (scene, gtk_widget_get_scale_factor (widget));
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, scene->width, scene->height);
  GtkSnapshot *snapshot = gtk_snapshot_new ();

  if (GSK_IS_CAIRO_RENDERER (gtk_native_get_renderer (gtk_widget_get_native (widget))))
    {
      cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &bounds);

      cairo_set_source_surface (cr, image, 0, 0);
      cairo_paint (cr);
      cairo_destroy (cr);
    }
  else
    {
      g_autoptr (GdkTexture) texture = new_texture (image);

      gtk_snapshot_append_texture (snapshot, texture, &bounds);
    }
  cairo_surface_destroy (image);
  return gtk_snapshot_free_to_node (snapshot);
}

static void
tare_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TareCanvasPrivate *priv = tare_canvas_get_instance_private (TARE_CANVAS (widget));
  const TareScene *scene = tare_canvas_get_scene (TARE_CANVAS (widget));

  if (scene == NULL || scene->shapes->len == 0)
    return;
  if (priv->picture == NULL)
    priv->picture = new_picture (widget, scene);
  gtk_snapshot_append_node (snapshot, priv->picture);
}

static gboolean
tare_canvas_query_tooltip (GtkWidget *widget, int x, int y, gboolean from_keyboard, GtkTooltip *tooltip)
{
  const TareScene *scene = tare_canvas_get_scene (TARE_CANVAS (widget));
  const TareMark *mark = scene != NULL ? tare_scene_find_mark (scene, x, y) : NULL;

  if (mark == NULL)
    return FALSE;

  g_autofree char *text = tare_scene_describe_mark (scene, mark, x);
  g_auto (GStrv) parts = g_strsplit (text, "\n", 2);
  g_autofree char *markup = g_strv_length (parts) == 2
                                ? g_markup_printf_escaped ("<b>%s</b>\n%s", parts[0], parts[1])
                                : g_markup_escape_text (text, -1);

  gtk_tooltip_set_markup (tooltip, markup);
  return TRUE;
}

static void
tare_canvas_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (tare_canvas_parent_class)->system_setting_changed (widget, setting);
  tare_canvas_invalidate (TARE_CANVAS (widget));
}

static void
tare_canvas_unmap (GtkWidget *widget)
{
  drop_scene (tare_canvas_get_instance_private (TARE_CANVAS (widget)));
  GTK_WIDGET_CLASS (tare_canvas_parent_class)->unmap (widget);
}

static void
tare_canvas_dispose (GObject *object)
{
  tare_canvas_set_source (TARE_CANVAS (object), NULL, NULL);
  G_OBJECT_CLASS (tare_canvas_parent_class)->dispose (object);
}

static void
tare_canvas_class_init (TareCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tare_canvas_dispose;
  widget_class->snapshot = tare_canvas_snapshot;
  widget_class->query_tooltip = tare_canvas_query_tooltip;
  widget_class->system_setting_changed = tare_canvas_system_setting_changed;
  widget_class->unmap = tare_canvas_unmap;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
tare_canvas_init (TareCanvas *self)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();

  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (tare_canvas_invalidate), NULL);
  g_signal_connect_object (manager, "notify", G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}

GtkWidget *
tare_canvas_new (TareLayOutFunc lay_out, gpointer data)
{
  TareCanvas *self = g_object_new (TARE_TYPE_CANVAS, NULL);

  tare_canvas_set_source (self, lay_out, data);
  return GTK_WIDGET (self);
}

void
tare_canvas_set_source (TareCanvas *self, TareLayOutFunc lay_out, gpointer data)
{
  TareCanvasPrivate *priv = tare_canvas_get_instance_private (self);

  priv->lay_out = lay_out;
  priv->data = data;
  tare_canvas_invalidate (self);
}

void
tare_canvas_invalidate (TareCanvas *self)
{
  drop_scene (tare_canvas_get_instance_private (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
tare_canvas_set_spoken (TareCanvas *self, const char *name, const char *summary)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, summary, -1);
}

gpointer
tare_canvas_listen (gpointer self, gpointer controller, const char *signal, GCallback handler)
{
  g_signal_connect_swapped (controller, signal, handler, self);
  gtk_widget_add_controller (self, controller);
  return controller;
}
