/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/side-card.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "gui/widgets/labels.h"
#include "gui/window/side-chooser.h"
#include "gui/window/side-name.h"
#include "model/baseline-origin.h"
#include "wording/set.h"
#include "workspace/session/promoter.h"

struct _TareSideCard
{
  GtkWidget parent_instance;

  TareOutcome *outcome;
  TareSide side;

  GtkWidget *button;
  GtkLabel *title;
  GtkLabel *flag;
  GtkLabel *details;
  GtkWidget *overlay;
  GtkWidget *start_over;
  GtkWidget *add_run;
  GtkPopover *popover;
  GtkBox *choices;
};

G_DEFINE_FINAL_TYPE (TareSideCard, tare_side_card, GTK_TYPE_WIDGET)

static char *
describe (const TareOutcome *outcome, TareSide side)
{
  if (outcome->sets[side] != NULL)
    return tare_side_describe (outcome, side);
  if (side == TARE_SIDE_BASELINE)
    return g_strdup (_ ("Store these results, or choose others"));
  if (outcome->inputs.is_being_written)
    return g_strdup (_ ("A run is being written"));
  if (tare_request_get_path (outcome->request, side) != NULL)
    return g_strdup (_ ("Run the benchmarks again"));
  return g_strdup (_ ("Open results to compare with the baseline"));
}

static const char *
get_flag (const TareOutcome *outcome, TareSide side)
{
  const TareBaselineOrigin *origin =
      outcome->sets[side] != NULL ? outcome->sets[side]->baseline_origin : NULL;
  gboolean is_unrelated =
      origin != NULL && origin->is_other_branch && origin->kinship != TARE_KINSHIP_ANCESTOR;

  if (side == TARE_SIDE_BASELINE && outcome->stored_ids[side] != 0
      && (outcome->request->texts[side] != NULL || outcome->request->is_swapped))
    return _ ("Chosen for now");
  if (origin != NULL && origin->is_other_machine)
    return is_unrelated ? _ ("From another branch and machine") : _ ("From another machine");
  return is_unrelated ? _ ("From another branch") : NULL;
}

/* There is room for one. The main menu has them all. */
static void
offer_action (TareSideCard *self, const TareOutcome *outcome, TareSide side)
{
  gboolean has_runs = tare_request_get_origin (outcome->request, side) == TARE_SIDE_CANDIDATE;
  gboolean can_start_over =
      has_runs && outcome->runs.has_reruns && tare_deed_applies (TARE_DEED_START_OVER, outcome);
  gboolean can_add = has_runs && !can_start_over && tare_deed_applies (TARE_DEED_ADD_RUN, outcome);

  gtk_widget_set_visible (self->start_over, can_start_over && outcome->runs.far_run == 0);
  gtk_widget_set_visible (self->add_run, can_add);
}

void
tare_side_card_show (TareSideCard *self, const TareOutcome *outcome, TareSide side)
{
  g_autoptr (TareOutcome) previous = self->outcome;
  const char *vacancy = side == TARE_SIDE_BASELINE ? _ ("None yet") : _ ("Waiting for new results");
  const TareResultSet *set = outcome->sets[side];
  const char *flag = get_flag (outcome, side);
  g_autofree char *label = set != NULL ? tare_side_name (outcome, side) : g_strdup (vacancy);
  g_autofree char *environment = set != NULL ? tare_result_set_describe_environment (set) : NULL;
  g_autofree char *title =
      g_strdelimit (tare_join (TARE_PART_SEPARATOR, tare_side_get_title (side), label), "\n\r\t", ' ');
  g_autofree char *details = g_strdelimit (describe (outcome, side), "\n\r\t", ' ');
  g_autofree char *description = tare_join (TARE_PART_SEPARATOR, details, flag, environment);
  g_autofree char *tooltip = tare_join ("\n",
                                        side == TARE_SIDE_BASELINE ? _ ("Choose what to compare against")
                                                                   : _ ("Choose the results to judge"),
                                        description, set != NULL ? set->origin : NULL);

  self->outcome = tare_outcome_ref (outcome);
  self->side = side;

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->flag, flag);
  gtk_widget_set_visible (GTK_WIDGET (self->flag), flag != NULL);
  offer_action (self, outcome, side);
  gtk_label_set_text (self->details, details);
  gtk_widget_set_tooltip_text (self->button, tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
  tare_widget_set_class (GTK_WIDGET (self), "vacant", set == NULL);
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
  gtk_widget_class_bind_template_child (widget_class, TareSideCard, flag);
  gtk_widget_class_bind_template_child (widget_class, TareSideCard, overlay);
  gtk_widget_class_bind_template_child (widget_class, TareSideCard, start_over);
  gtk_widget_class_bind_template_child (widget_class, TareSideCard, add_run);
  gtk_widget_class_bind_template_child (widget_class, TareSideCard, popover);
  gtk_widget_class_bind_template_child (widget_class, TareSideCard, choices);
  gtk_widget_class_bind_template_callback (widget_class, tare_side_card_open_chooser);
}

static void
tare_side_card_init (TareSideCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
