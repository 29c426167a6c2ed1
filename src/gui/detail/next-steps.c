/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/detail/next-steps.h"

#include <glib/gi18n.h>

#include "gui/bisect/bisect-dialog.h"
#include "gui/cause/cause-dialog.h"
#include "gui/measure/confirm-dialog.h"
#include "gui/window/window.h"
#include "workspace/confirmation.h"

static const struct
{
  const char *label;
  const char *tooltip;
  gboolean (*suits) (const TareComparison *comparison, const TareRow *row);
  void (*present) (GtkWindow *parent, TareState *state, const TareComparison *comparison, const TareRow *row);
} steps[] = {
  { N_ ("Confirm This _Benchmark…"),
    N_ ("Measure only this benchmark against the baseline’s commit, until it is settled"),
    tare_confirmation_suits, tare_confirm_dialog_present_row },
  { N_ ("Find the Co_mmit…"),
    N_ ("Measure the commits between the two sides, to find the one that made this worse"), tare_search_suits,
    tare_bisect_dialog_present_row },
  { N_ ("Find the Ca_use…"), N_ ("Name the function that got slower, from profiles of both sides"),
    tare_cause_dialog_suits, tare_cause_dialog_present_row },
};

struct _TareNextSteps
{
  GtkBox parent_instance;

  TareComparison *comparison;
  const TareRow *row;
  GtkWidget *buttons[G_N_ELEMENTS (steps)];
};

G_DEFINE_FINAL_TYPE (TareNextSteps, tare_next_steps, GTK_TYPE_BOX)

static void
on_clicked (GtkWidget *button, TareNextSteps *self)
{
  TareWindow *window = TARE_WINDOW (gtk_widget_get_root (button));

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    if (self->buttons[i] == button && self->row != NULL && steps[i].suits (self->comparison, self->row))
      steps[i].present (GTK_WINDOW (window), tare_window_get_state (window), self->comparison, self->row);
}

static void
tare_next_steps_finalize (GObject *object)
{
  g_clear_pointer (&TARE_NEXT_STEPS (object)->comparison, tare_comparison_unref);
  G_OBJECT_CLASS (tare_next_steps_parent_class)->finalize (object);
}

static void
tare_next_steps_class_init (TareNextStepsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tare_next_steps_finalize;
}

static void
tare_next_steps_init (TareNextSteps *self)
{
  gtk_box_set_spacing (GTK_BOX (self), 6);
  gtk_widget_add_css_class (GTK_WIDGET (self), "remedies");
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      self->buttons[i] = gtk_button_new_with_mnemonic (_ (steps[i].label));
      gtk_widget_set_tooltip_text (self->buttons[i], _ (steps[i].tooltip));
      g_signal_connect_object (self->buttons[i], "clicked", G_CALLBACK (on_clicked), self, G_CONNECT_DEFAULT);
      gtk_box_append (GTK_BOX (self), self->buttons[i]);
    }
}

void
tare_next_steps_set_row (TareNextSteps *self, const TareComparison *comparison, const TareRow *row)
{
  g_autoptr (TareComparison) previous = self->comparison;
  gboolean has_step = FALSE;

  self->comparison = comparison != NULL ? tare_comparison_ref (comparison) : NULL;
  self->row = row;
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      gboolean suits = row != NULL && steps[i].suits (comparison, row);

      gtk_widget_set_visible (self->buttons[i], suits);
      has_step |= suits;
    }
  gtk_widget_set_visible (GTK_WIDGET (self), has_step);
}
