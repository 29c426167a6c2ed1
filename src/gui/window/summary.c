/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/summary.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "gui/widgets/tone.h"
#include "wording/advice.h"
#include "wording/evidence.h"
#include "wording/headline.h"
#include "wording/noise.h"
#include "wording/notes.h"
#include "workspace/confirmation.h"

struct _TareSummary
{
  AdwBin parent_instance;

  GtkLabel *headline;
  AdwSqueezer *rest;
  GtkLabel *advice;
  GtkWidget *precedent;
  GtkButton *confirm;
  GtkWidget *measure;
  GtkWidget *pair;
  GtkMenuButton *notes_button;
  GtkLabel *notes;
};

G_DEFINE_FINAL_TYPE (TareSummary, tare_summary, ADW_TYPE_BIN)

static char *
advise (const TareOutcome *outcome)
{
  const TareComparison *comparison = outcome->comparison;
  char *next_step;

  if (tare_outcome_is_waiting (outcome))
    return g_strdup (tare_request_get_path (outcome->request, TARE_SIDE_CANDIDATE) != NULL
                         ? _ ("This is the baseline. Change your code and run the benchmarks again: the "
                              "comparison appears by itself.")
                         : _ ("This is the baseline. Open new results to compare them with it."));
  if (outcome->sets[TARE_SIDE_BASELINE] == NULL)
    return g_strdup (tare_outcome_has_rivals (outcome)
                         ? _ ("Store these results as the baseline for later ones, or see under Ranking "
                              "which variant is best.")
                         : _ ("Store these results as the baseline, and later ones are compared with them."));
  if (outcome->precedent != NULL)
    return g_strdup (_ ("This code has been measured in pairs already, which tells more than these runs."));
  next_step = tare_comparison_describe_next_step (comparison);
  return next_step != NULL ? next_step : tare_comparison_describe_overall (comparison);
}

static GPtrArray *
list_notes (const TareOutcome *outcome)
{
  const TareComparison *comparison = outcome->comparison;
  GPtrArray *notes = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  if (tare_comparison_is_self_check (comparison))
    g_ptr_array_add (notes, tare_noise_describe (comparison));
  for (guint i = 0; i < tare_notes_count (comparison->notes); i++)
    g_ptr_array_add (notes,
                     tare_note_describe (&g_array_index (comparison->notes, TareNote, i), comparison, NULL));

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    for (guint i = 0;
         outcome->inputs.sources[side] != NULL && outcome->inputs.sources[side]->skipped[i] != NULL; i++)
      g_ptr_array_add (notes, g_strdup (outcome->inputs.sources[side]->skipped[i]));
  return notes;
}

static void
show_notes (TareSummary *self, const TareOutcome *outcome)
{
  g_autoptr (GPtrArray) notes = list_notes (outcome);
  g_autofree char *text = g_strjoinv ("\n\n", (char **) notes->pdata);
  g_autofree char *title = g_strdup_printf (ngettext ("%u Note", "%u Notes", notes->len), notes->len);

  gtk_widget_set_visible (GTK_WIDGET (self->notes_button), notes->len > 0);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->notes_button), notes->len > 0 ? notes->pdata[0] : NULL);
  gtk_menu_button_set_label (self->notes_button, title);
  gtk_label_set_text (self->notes, text);
}

/* The most pressing sentence has the colour and the weight. As many of the others follow as fit, and the
 * chips count them all. */
static void
show_headline (TareSummary *self, const TareComparison *comparison)
{
  g_auto (GStrv) sentences = tare_comparison_list_headline (comparison, g_strdup);
  g_autofree char *all = g_strjoinv ("\n", sentences);
  g_autofree char *overall = tare_comparison_describe_overall (comparison);
  g_autofree char *tooltip = tare_join ("\n", all, overall);
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->rest))) != NULL)
    adw_squeezer_remove (self->rest, child);
  for (guint n = g_strv_length (sentences) - 1; n > 0; n--)
    {
      g_autofree char *rest = tare_join_array (" ", (const char **) sentences + 1, n);

      adw_squeezer_add (self->rest, g_object_new (GTK_TYPE_LABEL, "label", rest, "xalign", 0.0F, NULL));
    }
  gtk_label_set_text (self->headline, sentences[0]);
  tare_widget_set_tone (GTK_WIDGET (self->headline), tare_comparison_get_tone (comparison));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->headline), tooltip);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->rest), tooltip);
}

/* Whether interleaved runs would settle what the advice is about. */
static gboolean
could_measure (const TareComparison *comparison)
{
  const TareRow *row = tare_comparison_find_pressing_row (comparison);

  return row != NULL
         && (row->evidence == TARE_EVIDENCE_SINGLE_RUN || row->evidence == TARE_EVIDENCE_REPEATED);
}

void
tare_summary_show (TareSummary *self, const TareOutcome *outcome)
{
  const TareComparison *comparison = outcome->comparison;
  TareEvidence evidence = comparison->shared_evidence;
  gboolean can_confirm = tare_confirmation_suits_any (comparison);
  g_autofree char *advice = advise (outcome);
  g_autofree char *tooltip = tare_join (
      "\n", advice, evidence != TARE_EVIDENCE_NONE ? tare_evidence_get_explanation (evidence) : NULL);

  show_headline (self, comparison);
  gtk_label_set_text (self->advice, advice);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->advice), tooltip);
  gtk_widget_set_visible (GTK_WIDGET (self->advice), advice != NULL);
  gtk_widget_set_visible (self->precedent, outcome->precedent != NULL);
  gtk_button_set_label (self->confirm,
                        tare_confirmation_can_continue (comparison) ? _ ("Continue…") : _ ("Confirm…"));
  gtk_widget_set_visible (GTK_WIDGET (self->confirm), can_confirm);
  gtk_widget_set_visible (self->measure, !can_confirm && could_measure (comparison));
  gtk_widget_set_visible (self->pair,
                          tare_comparison_can_pair_by_order (comparison)
                              || tare_policy_get_general (outcome->policy)->pair_by == TARE_PAIR_BY_ORDER);
  show_notes (self, outcome);
}

static void
tare_summary_class_init (TareSummaryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/window/summary.ui");
  gtk_widget_class_bind_template_child (widget_class, TareSummary, headline);
  gtk_widget_class_bind_template_child (widget_class, TareSummary, rest);
  gtk_widget_class_bind_template_child (widget_class, TareSummary, advice);
  gtk_widget_class_bind_template_child (widget_class, TareSummary, precedent);
  gtk_widget_class_bind_template_child (widget_class, TareSummary, confirm);
  gtk_widget_class_bind_template_child (widget_class, TareSummary, measure);
  gtk_widget_class_bind_template_child (widget_class, TareSummary, pair);
  gtk_widget_class_bind_template_child (widget_class, TareSummary, notes_button);
  gtk_widget_class_bind_template_child (widget_class, TareSummary, notes);
}

static void
tare_summary_init (TareSummary *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
