/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/name-label.h"

#include <math.h>

#include "gui/list/name-parts.h"

#define METRIC_ALPHA 0.7
/* A shorter end, such as a file's extension, does not tell benchmarks apart. */
#define SHORTEST_END 6

struct _TareNameLabel
{
  GtkWidget parent_instance;

  char *name;
  char *metric;
};

G_DEFINE_FINAL_TYPE (TareNameLabel, tare_name_label, GTK_TYPE_WIDGET)

void
tare_name_label_set (TareNameLabel *self, const char *name, const char *metric)
{
  g_free (self->name);
  g_free (self->metric);
  self->name = g_strdup (name);
  self->metric = metric != NULL ? g_strdup (tare_name_shorten_metric (name, metric)) : NULL;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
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
  const char *name = self->name;

  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_width (layout, width * PANGO_SCALE);
  set_text (layout, "", name, self->metric);
  while (pango_layout_is_ellipsized (layout) && (name = tare_name_skip_namespace (name)) != NULL
         && strlen (name) >= SHORTEST_END)
    set_text (layout, "…", name, self->metric);
  return layout;
}

static void
tare_name_label_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TareNameLabel *self = TARE_NAME_LABEL (widget);
  g_autoptr (PangoLayout) layout = NULL;
  int height;

  if (self->name == NULL)
    return;
  layout = lay_out (self, gtk_widget_get_width (widget));
  pango_layout_get_pixel_size (layout, NULL, &height);
  gtk_snapshot_render_layout (snapshot, gtk_widget_get_style_context (widget), 0,
                              floor ((gtk_widget_get_height (widget) - height) / 2.0), layout);
}

static void
tare_name_label_finalize (GObject *object)
{
  TareNameLabel *self = TARE_NAME_LABEL (object);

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
