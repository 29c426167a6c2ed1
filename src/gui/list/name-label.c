/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/name-label.h"

#include <math.h>

#include "wording/names.h"

#define METRIC_ALPHA 0.7
/* A start that all names share is left out even where there is room, if it is this long. */
#define TIRESOME_LENGTH 16

struct _TareNameLabel
{
  GtkWidget parent_instance;

  char *name;
  gsize shared_length;
  char *metric;
  PangoLayout *layout; /* as it was last drawn, or NULL */
  guint font_serial;
};

G_DEFINE_FINAL_TYPE (TareNameLabel, tare_name_label, GTK_TYPE_WIDGET)

void
tare_name_label_set (TareNameLabel *self, const char *name, gsize shared_length, const char *metric)
{
  g_clear_object (&self->layout);
  g_free (self->name);
  g_free (self->metric);
  self->name = g_strdup (name);
  self->shared_length = shared_length;
  self->metric = g_strdup (metric);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name != NULL ? name : "", -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
add_attribute (PangoAttrList *attributes, PangoAttribute *attribute, gsize start)
{
  attribute->start_index = start;
  pango_attr_list_insert (attributes, attribute);
}

static void
set_text (PangoLayout *layout, const char *lead, const char *name, const char *metric)
{
  g_autofree char *text = g_strconcat (lead, name, metric != NULL ? " · " : NULL, metric, NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  gsize name_end = strlen (lead) + strlen (name);

  add_attribute (attributes, pango_attr_weight_new (PANGO_WEIGHT_NORMAL), name_end);
  add_attribute (attributes, pango_attr_foreground_alpha_new (METRIC_ALPHA * G_MAXUINT16), name_end);
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_text (layout, g_strdelimit (text, "\n\r\t", ' '), -1);
}

static PangoLayout *
lay_out (TareNameLabel *self, int width)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  const char *own = self->name + self->shared_length;
  const char *end = self->shared_length >= TIRESOME_LENGTH ? own : self->name;

  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_width (layout, width * PANGO_SCALE);
  while (TRUE)
    {
      const char *shorter = end < own ? own : tare_name_skip_namespace (end);

      set_text (layout, end > own ? "…" : "", end, self->metric);
      if (!pango_layout_is_ellipsized (layout))
        return layout;
      if (shorter == NULL)
        break;
      end = shorter;
    }

  /* One ellipsis says that something is left out. */
  if (end > own)
    set_text (layout, "", end, self->metric);
  return layout;
}

static void
tare_name_label_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TareNameLabel *self = TARE_NAME_LABEL (widget);
  guint font_serial = pango_context_get_serial (gtk_widget_get_pango_context (widget));
  int width = gtk_widget_get_width (widget);
  int height;

  if (self->name == NULL)
    return;
  if (self->layout == NULL || self->font_serial != font_serial
      || pango_layout_get_width (self->layout) != width * PANGO_SCALE)
    {
      g_clear_object (&self->layout);
      self->layout = lay_out (self, width);
      self->font_serial = font_serial;
    }
  pango_layout_get_pixel_size (self->layout, NULL, &height);
  gtk_snapshot_render_layout (snapshot, gtk_widget_get_style_context (widget), 0,
                              floor ((gtk_widget_get_height (widget) - height) / 2.0), self->layout);
}

static void
tare_name_label_finalize (GObject *object)
{
  TareNameLabel *self = TARE_NAME_LABEL (object);

  g_clear_object (&self->layout);
  g_free (self->name);
  g_free (self->metric);

  G_OBJECT_CLASS (tare_name_label_parent_class)->finalize (object);
}

static void
tare_name_label_class_init (TareNameLabelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tare_name_label_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = tare_name_label_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
tare_name_label_init (TareNameLabel *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "name");
}
