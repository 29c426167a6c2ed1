/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/side-card.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "gui/window/side-chooser.h"
#include "store/entry.h"
#include "wording/set.h"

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

static gint64
find_date (const TareOutcome *outcome, TareSide side)
{
  gint64 id = outcome->stored_ids[side];

  if (outcome->sets[side]->date != 0)
    return outcome->sets[side]->date;
  if (id == 0 && tare_request_get_origin (outcome->request, side) == TARE_SIDE_CANDIDATE)
    id = outcome->remembered_id;

  for (guint i = 0; i < outcome->entries->len; i++)
    {
      const TareEntry *entry = outcome->entries->pdata[i];

      if (entry->id == id)
        return entry->stored_at;
    }
  return 0;
}

static char *
describe (const TareOutcome *outcome, TareSide side)
{
  if (outcome->sets[side] != NULL)
    return tare_result_set_summarize (outcome->sets[side], find_date (outcome, side));
  if (side == TARE_SIDE_BASELINE)
    return g_strdup (_ ("Store these results, or choose others"));
  if (tare_request_get_path (outcome->request, side) != NULL)
    return g_strdup (_ ("Run the benchmarks again"));
  return g_strdup (_ ("Open results to compare with the baseline"));
}

void
tare_side_card_show (TareSideCard *self, const TareOutcome *outcome, TareSide side)
{
  g_autoptr (TareOutcome) previous = self->outcome;
  const char *vacancy = side == TARE_SIDE_BASELINE ? _ ("None yet") : _ ("Waiting for new results");
  const char *label = outcome->sets[side] != NULL ? outcome->sets[side]->label : vacancy;
  g_autofree char *title =
      g_strdelimit (tare_join (TARE_PART_SEPARATOR, tare_side_get_title (side), label), "\n\r\t", ' ');
  g_autofree char *details = g_strdelimit (describe (outcome, side), "\n\r\t", ' ');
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
