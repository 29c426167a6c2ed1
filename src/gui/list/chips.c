/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/chips.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "compare/row-filter.h"
#include "gui/list/chip-layout.h"
#include "gui/widgets/tone.h"
#include "wording/reason.h"

struct _TareChips
{
  GtkWidget parent_instance;

  GtkWidget *chips[TARE_N_ROW_FILTERS];
};

G_DEFINE_FINAL_TYPE (TareChips, tare_chips, GTK_TYPE_WIDGET)

static const struct
{
  guint filter;
  TareTone tone;
  const char *tooltip;
} kinds[] = {
  { TARE_ROW_FILTER_ALL, TARE_TONE_PLAIN, N_ ("Show all benchmarks") },
  { TARE_VERDICT_REGRESSION, TARE_TONE_RED, N_ ("Show only what got worse on paired or exact evidence") },
  { TARE_ROW_FILTER_LIKELY_REGRESSION, TARE_TONE_AMBER,
    N_ ("Show only what got worse by more than noise explains, but is not confirmed") },
  { TARE_ROW_FILTER_POSSIBLE_REGRESSION, TARE_TONE_GREY,
    N_ ("Show only what got worse, but could be noise") },
  { TARE_ROW_FILTER_ACCEPTED, TARE_TONE_AMBER, N_ ("Show only the regressions that tare.ini accepts") },
  { TARE_VERDICT_FAILED, TARE_TONE_RED, N_ ("Show only the benchmarks that failed to run") },
  { TARE_ROW_FILTER_OVER_BUDGET, TARE_TONE_RED, N_ ("Show only what exceeds its budget") },
  { TARE_ROW_FILTER_WORSE_TAIL, TARE_TONE_AMBER,
    N_ ("Show only what is no regression, but got worse in its worst samples") },
  { TARE_VERDICT_IMPROVEMENT, TARE_TONE_GREEN, N_ ("Show only what got better on paired or exact evidence") },
  { TARE_ROW_FILTER_LIKELY_IMPROVEMENT, TARE_TONE_GREEN,
    N_ ("Show only what got better by more than noise explains, but is not confirmed") },
  { TARE_ROW_FILTER_POSSIBLE_IMPROVEMENT, TARE_TONE_GREY,
    N_ ("Show only what got better, but could be noise") },
  { TARE_VERDICT_NO_CHANGE, TARE_TONE_PLAIN,
    N_ ("Show only what did not get worse by as much as the threshold") },
  { TARE_VERDICT_INCONCLUSIVE, TARE_TONE_PLAIN, N_ ("Show only what the data cannot decide yet") },
  { TARE_VERDICT_INCOMPARABLE, TARE_TONE_PLAIN,
    N_ ("Show only what the two sides measure in different ways") },
  { TARE_VERDICT_ADDED, TARE_TONE_PLAIN, N_ ("Show only what the baseline lacks") },
  { TARE_VERDICT_REMOVED, TARE_TONE_PLAIN, N_ ("Show only what the candidate lacks") },
  { TARE_ROW_FILTER_SKIPPED, TARE_TONE_PLAIN, N_ ("Show only the benchmarks that were skipped on purpose") },
};

static char *
describe (guint filter, guint count)
{
  switch (filter)
    {
    case TARE_ROW_FILTER_ALL:
      /* Translators: %u is a number of benchmarks. */
      return g_strdup_printf (ngettext ("All %'u", "All %'u", count), count);
    case TARE_ROW_FILTER_LIKELY_REGRESSION:
      return tare_change_describe_count (TARE_VERDICT_REGRESSION, TARE_CERTAINTY_LIKELY, count);
    case TARE_ROW_FILTER_POSSIBLE_REGRESSION:
      return tare_change_describe_count (TARE_VERDICT_REGRESSION, TARE_CERTAINTY_POSSIBLE, count);
    case TARE_ROW_FILTER_LIKELY_IMPROVEMENT:
      return tare_change_describe_count (TARE_VERDICT_IMPROVEMENT, TARE_CERTAINTY_LIKELY, count);
    case TARE_ROW_FILTER_POSSIBLE_IMPROVEMENT:
      return tare_change_describe_count (TARE_VERDICT_IMPROVEMENT, TARE_CERTAINTY_POSSIBLE, count);
    case TARE_ROW_FILTER_OVER_BUDGET:
      return g_strdup_printf (ngettext ("%'u over budget", "%'u over budget", count), count);
    case TARE_ROW_FILTER_ACCEPTED:
      /* Translators: %u is a number of regressions. */
      return g_strdup_printf (ngettext ("%'u accepted", "%'u accepted", count), count);
    case TARE_ROW_FILTER_SKIPPED:
      return tare_describe_skipped_count (count);
    case TARE_ROW_FILTER_WORSE_TAIL:
      return tare_describe_worse_tail_count (count);
    default:
      return tare_verdict_describe_count (filter, count);
    }
}

static const char *
get_symbol (guint filter)
{
  switch (filter)
    {
    case TARE_ROW_FILTER_ALL:
      return NULL;
    case TARE_ROW_FILTER_LIKELY_REGRESSION:
      return tare_change_get_symbol (TARE_VERDICT_REGRESSION, TARE_CERTAINTY_LIKELY);
    case TARE_ROW_FILTER_POSSIBLE_REGRESSION:
      return tare_change_get_symbol (TARE_VERDICT_REGRESSION, TARE_CERTAINTY_POSSIBLE);
    case TARE_ROW_FILTER_LIKELY_IMPROVEMENT:
      return tare_change_get_symbol (TARE_VERDICT_IMPROVEMENT, TARE_CERTAINTY_LIKELY);
    case TARE_ROW_FILTER_POSSIBLE_IMPROVEMENT:
      return tare_change_get_symbol (TARE_VERDICT_IMPROVEMENT, TARE_CERTAINTY_POSSIBLE);
    case TARE_ROW_FILTER_OVER_BUDGET:
      return "!";
    case TARE_ROW_FILTER_ACCEPTED:
      return TARE_ACCEPTED_SYMBOL;
    case TARE_ROW_FILTER_SKIPPED:
      return TARE_SKIPPED_SYMBOL;
    case TARE_ROW_FILTER_WORSE_TAIL:
      return TARE_WORSE_TAIL_SYMBOL;
    default:
      return tare_verdict_get_symbol (filter);
    }
}

static void
show_chip (GtkWidget *chip, guint filter, guint count, const char *explanation)
{
  GtkWidget *wordings = gtk_button_get_child (GTK_BUTTON (chip));
  const char *symbol = get_symbol (filter);
  g_autofree char *words = describe (filter, count);
  g_autofree char *full = symbol != NULL ? g_strjoin (" ", symbol, words, NULL) : g_strdup (words);
  g_autofree char *brief = symbol != NULL ? g_strdup_printf ("%s %'u", symbol, count) : g_strdup (words);
  g_autofree char *tooltip = g_markup_printf_escaped ("<b>%s</b>\n%s", words, explanation);

  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (wordings)), full);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (wordings)), brief);
  gtk_accessible_update_property (GTK_ACCESSIBLE (chip), GTK_ACCESSIBLE_PROPERTY_LABEL, words, -1);
  gtk_widget_set_tooltip_markup (chip, tooltip);
  gtk_widget_set_visible (chip, count > 0);
}

void
tare_chips_show (TareChips *self, const TareComparison *comparison)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    show_chip (self->chips[kinds[i].filter], kinds[i].filter,
               tare_row_filter_count (kinds[i].filter, comparison), _ (kinds[i].tooltip));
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
  gtk_widget_class_set_layout_manager_type (GTK_WIDGET_CLASS (klass), TARE_TYPE_CHIP_LAYOUT);
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

/* The words, and the bare figure that stands in for them where room is short. */
static GtkWidget *
new_wordings (void)
{
  AdwSqueezer *wordings = g_object_new (ADW_TYPE_SQUEEZER, "homogeneous", FALSE, NULL);

  adw_squeezer_add (wordings, gtk_label_new (NULL));
  adw_squeezer_add (wordings, gtk_label_new (NULL));
  return GTK_WIDGET (wordings);
}

static void
tare_chips_init (TareChips *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      GtkWidget *chip = gtk_toggle_button_new ();

      gtk_actionable_set_action_target (GTK_ACTIONABLE (chip), "u", kinds[i].filter);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (chip), "win.filter");
      gtk_button_set_child (GTK_BUTTON (chip), new_wordings ());
      gtk_widget_add_css_class (chip, "chip");
      tare_widget_set_tone (chip, kinds[i].tone);
      gtk_widget_set_parent (chip, GTK_WIDGET (self));
      self->chips[kinds[i].filter] = chip;
    }
}
