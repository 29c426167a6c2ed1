/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/name-label.h"

#include <math.h>

#define SUITE_ALPHA 0.66
#define SUITE_SCALE 0.85

struct _TareNameLabel
{
  GtkWidget parent_instance;

  const TareHeadings *headings;
  const TareGroup *group;
  PangoLayout *layout; /* as it was last drawn, or NULL */
  int layout_width;
  guint font_serial;
};

G_DEFINE_FINAL_TYPE (TareNameLabel, tare_name_label, GTK_TYPE_WIDGET)

void
tare_name_label_set (TareNameLabel *self, const TareHeadings *headings, const TareGroup *group)
{
  g_clear_object (&self->layout);
  self->headings = headings;
  self->group = group;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  group != NULL ? group->name : "", -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
add_attribute (PangoAttrList *attributes, PangoAttribute *attribute, gsize start)
{
  attribute->start_index = start;
  pango_attr_list_insert (attributes, attribute);
}

/* Returns the width of the text. */
static int
set_text (PangoLayout *layout, const char *title, const char *suite)
{
  g_autofree char *text = g_strconcat (title, suite != NULL ? "  " : NULL, suite, NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  int width;

  add_attribute (attributes, pango_attr_weight_new (PANGO_WEIGHT_NORMAL), strlen (title));
  add_attribute (attributes, pango_attr_scale_new (SUITE_SCALE), strlen (title));
  add_attribute (attributes, pango_attr_foreground_alpha_new (SUITE_ALPHA * G_MAXUINT16), strlen (title));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_text (layout, g_strdelimit (text, "\n\r\t", ' '), -1);
  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

static PangoLayout *
lay_out (TareNameLabel *self, int width)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  const char *title = tare_headings_get_title (self->headings, self->group);
  g_autofree char *suite = tare_headings_format_suite (self->headings, self->group);
  gint64 length = g_utf8_strlen (title, -1);
  int needed;

  pango_layout_set_single_paragraph_mode (layout, TRUE);
  needed = set_text (layout, title, suite);
  if (needed > width && suite != NULL)
    needed = set_text (layout, title, NULL);
  while (needed > width && length > 1)
    {
      length = length * width / needed;

      g_autofree char *abridged = tare_headings_abridge (self->headings, self->group, length);

      needed = set_text (layout, abridged, NULL);
    }
  self->layout_width = width;
  return layout;
}

static void
tare_name_label_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TareNameLabel *self = TARE_NAME_LABEL (widget);
  guint font_serial = pango_context_get_serial (gtk_widget_get_pango_context (widget));
  int width = gtk_widget_get_width (widget);
  int height;

  if (self->group == NULL)
    return;
  if (self->layout == NULL || self->font_serial != font_serial || self->layout_width != width)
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
