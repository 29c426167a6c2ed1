/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/chips.h"

#include <glib/gi18n.h>

#include "gui/list/row-model.h"
#include "gui/wrap-layout.h"
#include "report/reason.h"

struct _TareChips
{
  GtkWidget parent_instance;

  GtkWidget *chips[TARE_N_ROW_FILTERS];
};

G_DEFINE_FINAL_TYPE (TareChips, tare_chips, GTK_TYPE_WIDGET)

static const struct
{
  guint filter;
  const char *style;
  const char *tooltip;
} kinds[] = {
  { TARE_ROW_FILTER_ALL, NULL, N_ ("Show all benchmarks") },
  { TARE_VERDICT_REGRESSION, "error", N_ ("Show only what got worse by more than noise explains") },
  { TARE_VERDICT_FAILED, "error", N_ ("Show only the benchmarks that failed to run") },
  { TARE_ROW_FILTER_OVER_BUDGET, "error", N_ ("Show only what exceeds its budget") },
  { TARE_VERDICT_IMPROVEMENT, "success", N_ ("Show only what got better by more than noise explains") },
  { TARE_VERDICT_NO_CHANGE, NULL, N_ ("Show only what did not get worse by as much as the threshold") },
  { TARE_VERDICT_INCONCLUSIVE, NULL, N_ ("Show only what the data cannot decide yet") },
  { TARE_VERDICT_INCOMPARABLE, NULL, N_ ("Show only what the two sides measure in different ways") },
  { TARE_VERDICT_ADDED, NULL, N_ ("Show only what the baseline lacks") },
  { TARE_VERDICT_REMOVED, NULL, N_ ("Show only what the candidate lacks") },
};

static char *
describe (guint filter, guint count)
{
  g_autofree char *words = NULL;

  if (filter == TARE_ROW_FILTER_ALL)
    /* Translators: %u is a number of benchmarks. */
    return g_strdup_printf (ngettext ("All %u", "All %u", count), count);
  if (filter == TARE_ROW_FILTER_OVER_BUDGET)
    return g_strdup_printf (ngettext ("%u over budget", "%u over budget", count), count);
  words = tare_verdict_describe_count (filter, count);
  return g_strjoin (" ", tare_verdict_get_symbol (filter), words, NULL);
}

void
tare_chips_show (TareChips *self, const TareComparison *comparison)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      GtkWidget *chip = self->chips[kinds[i].filter];
      guint count = tare_row_filter_count (kinds[i].filter, comparison);
      g_autofree char *label = describe (kinds[i].filter, count);

      gtk_button_set_label (GTK_BUTTON (chip), label);
      gtk_widget_set_visible (chip, count > 0);
    }
}

static void
tare_chips_dispose (GObject *object)
{
  TareChips *self = TARE_CHIPS (object);

  for (guint i = 0; i < TARE_N_ROW_FILTERS; i++)
    g_clear_pointer (&self->chips[i], gtk_widget_unparent);

  G_OBJECT_CLASS (tare_chips_parent_class)->dispose (object);
}

static void
tare_chips_class_init (TareChipsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tare_chips_dispose;
  gtk_widget_class_set_layout_manager_type (GTK_WIDGET_CLASS (klass), TARE_TYPE_WRAP_LAYOUT);
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
tare_chips_init (TareChips *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      GtkWidget *chip = gtk_toggle_button_new ();

      gtk_actionable_set_action_target (GTK_ACTIONABLE (chip), "u", kinds[i].filter);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (chip), "win.filter");
      gtk_widget_set_tooltip_text (chip, _ (kinds[i].tooltip));
      gtk_widget_add_css_class (chip, "chip");
      if (kinds[i].style != NULL)
        gtk_widget_add_css_class (chip, kinds[i].style);
      gtk_widget_set_parent (chip, GTK_WIDGET (self));
      self->chips[kinds[i].filter] = chip;
    }
}
