/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/side-card.h"

#include <glib/gi18n.h>

#include "gui/window/side-chooser.h"
#include "gui/window/side-text.h"

struct _TareSideCard
{
  GtkWidget parent_instance;

  TareOutcome *outcome;
  TareSide side;

  GtkWidget *button;
  GtkLabel *title;
  GtkLabel *details;
  GtkPopover *popover;
  GtkBox *choices;
};

G_DEFINE_FINAL_TYPE (TareSideCard, tare_side_card, GTK_TYPE_WIDGET)

void
tare_side_card_show (TareSideCard *self, const TareOutcome *outcome, TareSide side)
{
  g_autoptr (TareOutcome) previous = self->outcome;
  g_autofree char *title = tare_side_text_title (outcome, side);
  g_autofree char *details = tare_side_text_details (outcome, side);
  g_autofree char *tooltip = g_strjoin ("\n",
                                        side == TARE_SIDE_BASELINE ? _ ("Choose what to compare against")
                                                                   : _ ("Choose the results to judge"),
                                        details, NULL);

  self->outcome = tare_outcome_ref (outcome);
  self->side = side;

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->details, details);
  gtk_widget_set_tooltip_text (self->button, tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, details, -1);
  if (outcome->sets[side] == NULL)
    gtk_widget_add_css_class (GTK_WIDGET (self), "vacant");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self), "vacant");
}

void
tare_side_card_open_chooser (TareSideCard *self)
{
  tare_side_chooser_fill (self->choices, self->outcome, self->side);
  gtk_popover_popup (self->popover);
}

TareSide
tare_side_card_get_side (TareSideCard *self)
{
  return self->side;
}

static void
tare_side_card_dispose (GObject *object)
{
  TareSideCard *self = TARE_SIDE_CARD (object);

  g_clear_pointer (&self->outcome, tare_outcome_unref);
  gtk_widget_dispose_template (GTK_WIDGET (self), TARE_TYPE_SIDE_CARD);

  G_OBJECT_CLASS (tare_side_card_parent_class)->dispose (object);
}

static void
tare_side_card_class_init (TareSideCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tare_side_card_dispose;

  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/window/side-card.ui");
  gtk_widget_class_bind_template_child (widget_class, TareSideCard, button);
  gtk_widget_class_bind_template_child (widget_class, TareSideCard, title);
  gtk_widget_class_bind_template_child (widget_class, TareSideCard, details);
  gtk_widget_class_bind_template_child (widget_class, TareSideCard, popover);
  gtk_widget_class_bind_template_child (widget_class, TareSideCard, choices);
  gtk_widget_class_bind_template_callback (widget_class, tare_side_card_open_chooser);
}

static void
tare_side_card_init (TareSideCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
