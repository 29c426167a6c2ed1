/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/cause/flame-view.h"

#include <glib/gi18n.h>

#include "base/terminal.h"
#include "gui/cause/flame-area.h"
#include "wording/functions.h"

struct _TareFlameView
{
  GtkBox parent_instance;

  guint32 match; /* the widest, or TARE_NO_INDEX */

  GtkEditable *search;
  GtkLabel *matches;
  TareFlameArea *area;
  GtkScrollbar *scrollbar;
  GtkLabel *readout;
};

G_DEFINE_FINAL_TYPE (TareFlameView, tare_flame_view, GTK_TYPE_BOX)

const TareFlame *
tare_flame_view_get_flame (TareFlameView *self)
{
  return tare_flame_area_get_flame (self->area);
}

static void
show_focus (TareFlameView *self)
{
  const TareFlame *flame = tare_flame_view_get_flame (self);
  TareCallFrame frame = tare_call_tree_get_frame (flame->tree, flame->focus);
  g_autofree char *description =
      tare_call_frame_describe (tare_call_tree_get_explanation (flame->tree), &frame);
  g_autoptr (GString) line = g_string_new (description);

  g_string_replace (line, "\n", TARE_PART_SEPARATOR, 0);
  gtk_label_set_text (self->readout,
                      flame->focus != TARE_ROOT_FRAME
                          ? line->str
                          : _ ("Click a frame to zoom in, or move with the arrow keys and press "
                               "Enter."));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->readout), description);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "flame.zoom-out", flame->zoom != TARE_ROOT_FRAME);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "flame.reset", flame->zoom != TARE_ROOT_FRAME);
}

static void
search (TareFlameView *self)
{
  TareCallTree *tree = tare_flame_view_get_flame (self)->tree;
  const char *text = gtk_editable_get_text (self->search);
  double total[TARE_N_SIDES];

  self->match = tree != NULL && *text != '\0' ? tare_call_tree_search (tree, text, total) : TARE_NO_INDEX;

  g_autofree char *matches =
      self->match != TARE_NO_INDEX
          ? tare_explanation_describe_matches (tare_call_tree_get_explanation (tree), total)
          : g_strdup (*text != '\0' ? _ ("No function matches") : "");

  gtk_label_set_text (self->matches, matches);
  tare_flame_area_set_search (self->area, text);
}

static void
go_to_match (TareFlameView *self)
{
  if (self->match == TARE_NO_INDEX)
    return;
  tare_flame_area_reveal (self->area, self->match);
  gtk_widget_grab_focus (GTK_WIDGET (self->area));
}

/* The entry keeps Escape to itself. */
static void
stop_search (TareFlameView *self)
{
  gtk_editable_set_text (self->search, "");
  gtk_widget_grab_focus (GTK_WIDGET (self->area));
}

static void
zoom_out (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TareFlameArea *area = TARE_FLAME_VIEW (widget)->area;

  gtk_widget_grab_focus (GTK_WIDGET (area));
  if (g_str_equal (action, "flame.reset"))
    tare_flame_area_zoom (area, TARE_ROOT_FRAME);
  else
    tare_flame_area_zoom_out (area);
}

/* Hiding it would change the width, and with that the rows. */
static void
fade_scrollbar (TareFlameView *self, GtkAdjustment *rows)
{
  gtk_widget_set_opacity (GTK_WIDGET (self->scrollbar),
                          gtk_adjustment_get_upper (rows) > gtk_adjustment_get_page_size (rows));
}

static gboolean
tare_flame_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TARE_FLAME_VIEW (widget)->area));
}

static void
tare_flame_view_class_init (TareFlameViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = tare_flame_view_grab_focus;

  g_type_ensure (TARE_TYPE_FLAME_AREA);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/cause/flame-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TareFlameView, search);
  gtk_widget_class_bind_template_child (widget_class, TareFlameView, matches);
  gtk_widget_class_bind_template_child (widget_class, TareFlameView, area);
  gtk_widget_class_bind_template_child (widget_class, TareFlameView, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, TareFlameView, readout);
  gtk_widget_class_bind_template_callback (widget_class, show_focus);
  gtk_widget_class_bind_template_callback (widget_class, search);
  gtk_widget_class_bind_template_callback (widget_class, go_to_match);
  gtk_widget_class_bind_template_callback (widget_class, stop_search);

  gtk_widget_class_install_action (widget_class, "flame.zoom-out", NULL, zoom_out);
  gtk_widget_class_install_action (widget_class, "flame.reset", NULL, zoom_out);
}

static void
tare_flame_view_init (TareFlameView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  GtkAdjustment *rows = tare_flame_area_get_adjustment (self->area);

  self->match = TARE_NO_INDEX;
  gtk_scrollbar_set_adjustment (self->scrollbar, rows);
  g_signal_connect_object (rows, "changed", G_CALLBACK (fade_scrollbar), self, G_CONNECT_SWAPPED);
}

void
tare_flame_view_set_tree (TareFlameView *self, TareCallTree *tree)
{
  tare_flame_area_set_tree (self->area, tree);
  gtk_editable_set_text (self->search, "");
}

void
tare_flame_view_focus_search (TareFlameView *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

void
tare_flame_view_show_function (TareFlameView *self, const TareFunction *function)
{
  gtk_editable_set_text (self->search, function->name);
  self->match = tare_call_tree_locate (tare_flame_view_get_flame (self)->tree, function);
  tare_flame_area_zoom (self->area, TARE_ROOT_FRAME);
  go_to_match (self);
}
