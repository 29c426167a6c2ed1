/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/summary.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "wording/evidence.h"
#include "wording/headline.h"
#include "wording/noise.h"
#include "wording/notes.h"

struct _TareSummary
{
  AdwBin parent_instance;

  GtkLabel *headline;
  GtkLabel *advice;
  GtkWidget *collect;
  GtkWidget *pair;
  GtkMenuButton *notes_button;
  GtkLabel *notes;
};

G_DEFINE_FINAL_TYPE (TareSummary, tare_summary, ADW_TYPE_BIN)

static guint
count_provisional (const TareComparison *comparison)
{
  guint count = 0;

  for (guint i = 0; i < comparison->n_rows; i++)
    count += comparison->rows[i].evidence == TARE_EVIDENCE_SINGLE_RUN;
  return count;
}

static char *
advise (const TareOutcome *outcome)
{
  const TareComparison *comparison = outcome->comparison;
  guint n_provisional = count_provisional (comparison);

  if (tare_outcome_is_waiting (outcome))
    return g_strdup (tare_request_get_path (outcome->request, TARE_SIDE_CANDIDATE) != NULL
                         ? _ ("This is the baseline. Change your code and run the benchmarks again: the "
                              "comparison appears by itself.")
                         : _ ("This is the baseline. Open new results to compare them with it."));
  if (outcome->sets[TARE_SIDE_BASELINE] == NULL)
    return g_strdup (_ ("Store these results as the baseline, and later ones are compared with them."));
  if (comparison->shared_evidence != TARE_EVIDENCE_NONE)
    return g_strdup (tare_evidence_get_explanation (comparison->shared_evidence));
  if (n_provisional > 0)
    return g_strdup_printf (
        ngettext ("%u verdict is provisional: it rests on too few runs to tell a change from noise.",
                  "%u verdicts are provisional: they rest on too few runs to tell a change from noise.",
                  n_provisional),
        n_provisional);
  return tare_comparison_describe_overall (comparison);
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

static gboolean
could_pair (const TareOutcome *outcome)
{
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (outcome->sets[side] == NULL || tare_result_set_count_runs (outcome->sets[side]) < 2)
      return FALSE;
  for (guint i = 0; i < outcome->comparison->n_rows; i++)
    if (outcome->comparison->rows[i].bootstrap.is_paired)
      return FALSE;
  return TRUE;
}

void
tare_summary_show (TareSummary *self, const TareOutcome *outcome)
{
  const TareComparison *comparison = outcome->comparison;
  g_autofree char *headline = tare_comparison_describe_headline (comparison);
  g_autofree char *advice = advise (outcome);
  g_autofree char *overall = tare_comparison_describe_overall (comparison);
  g_autofree char *tooltip_text = tare_join ("\n", headline, overall);
  gboolean could_collect =
      tare_outcome_can_collect (outcome)
      && (comparison->sets[TARE_SIDE_BASELINE] == NULL || count_provisional (comparison) > 0);

  gtk_label_set_text (self->headline, headline);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->headline), tooltip_text);
  gtk_label_set_text (self->advice, advice);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->advice), advice);
  gtk_widget_set_visible (GTK_WIDGET (self->advice), advice != NULL);
  gtk_widget_set_visible (self->collect, could_collect || outcome->request->collects_runs);
  gtk_widget_set_visible (self->pair,
                          could_pair (outcome)
                              || tare_policy_get_general (outcome->policy)->pair_by == TARE_PAIR_BY_ORDER);
  show_notes (self, outcome);
}

static void
tare_summary_class_init (TareSummaryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/window/summary.ui");
  gtk_widget_class_bind_template_child (widget_class, TareSummary, headline);
  gtk_widget_class_bind_template_child (widget_class, TareSummary, advice);
  gtk_widget_class_bind_template_child (widget_class, TareSummary, collect);
  gtk_widget_class_bind_template_child (widget_class, TareSummary, pair);
  gtk_widget_class_bind_template_child (widget_class, TareSummary, notes_button);
  gtk_widget_class_bind_template_child (widget_class, TareSummary, notes);
}

static void
tare_summary_init (TareSummary *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
