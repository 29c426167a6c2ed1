/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/trend/trend-pane.h"

#include <glib/gi18n.h>

#include "gui/bisect/bisect-dialog.h"
#include "gui/detail/plot-area.h"
#include "gui/settings/rule-dialog.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/tone.h"
#include "gui/window/pages.h"
#include "history/findings.h"
#include "wording/history.h"
#include "workspace/session/retrospect.h"

struct _TareTrendPane
{
  AdwBin parent_instance;

  TareState *state;
  TarePlot plot;
  const TareTrendFinding *finding; /* NULL if the trend has none */
  TareWork *finding_ends;

  GtkStack *stack;
  GtkLabel *title;
  GtkWidget *stepper;
  GtkLabel *place;
  GtkLabel *verdict;
  GtkLabel *sentence;
  GtkWidget *offers;
  GtkWidget *search_button;
  GtkWidget *accept_button;
  TarePlotArea *area;
  GtkLabel *hint;
  GtkToggleButton *commits_button;
  GtkToggleButton *outliers_button;
};

G_DEFINE_FINAL_TYPE (TareTrendPane, tare_trend_pane, ADW_TYPE_BIN)

static guint
get_finding_index (TareTrendPane *self)
{
  return self->finding - tare_trend_get_finding (self->plot.trend, 0);
}

static void
show_hint (TareTrendPane *self, const char *readout)
{
  g_autofree char *text = g_strdelimit (
      g_strdup (readout != NULL ? readout : _ ("Click a point to compare it with the newest.")), "\n", ' ');

  tare_label_show (self->hint, text, text);
}

static void
on_plot_changed (TareTrendPane *self)
{
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "trend.zoom-reset", self->plot.is_zoomed);
}

static void
on_option_toggled (TareTrendPane *self)
{
  self->plot.names_points = gtk_toggle_button_get_active (self->commits_button);
  self->plot.shows_all = gtk_toggle_button_get_active (self->outliers_button);
  tare_plot_area_set_plot (self->area, self->plot.trend != NULL ? &self->plot : NULL);
}

static void
show_stepper (TareTrendPane *self)
{
  guint n = self->plot.trend->findings->len, index = n > 0 ? get_finding_index (self) : 0;
  /* Translators: which of a benchmark's changes is shown. */
  g_autofree char *place = g_strdup_printf (_ ("%'u of %'u"), index + 1, n);

  gtk_label_set_text (self->place, place);
  gtk_widget_set_visible (self->stepper, n > 1);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "trend.earlier", index > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "trend.later", index + 1 < n);
}

static void
show_finding (TareTrendPane *self, const TareTrendFinding *finding)
{
  const TareTrend *trend = self->plot.trend;
  g_autofree char *sentence =
      finding != NULL ? tare_finding_describe (trend, finding) : tare_trend_describe (trend);

  self->finding = finding;
  self->plot.chosen_finding = trend->findings->len > 1 ? finding : NULL;
  tare_label_show (self->verdict, finding != NULL ? tare_finding_get_title (finding) : NULL,
                   _ ("The level moved by more than the noise of this history explains"));
  tare_widget_set_tone (GTK_WIDGET (self->verdict),
                        finding != NULL ? tare_finding_get_tone (finding) : TARE_TONE_GREY);
  tare_label_show (self->sentence, sentence, sentence);
  gtk_widget_set_visible (self->offers, finding != NULL);
  gtk_widget_set_visible (self->search_button, finding != NULL && tare_trend_can_search (trend, finding));
  gtk_widget_set_visible (self->accept_button,
                          finding != NULL && finding->is_regression && isfinite (finding->change));
  show_stepper (self);
  tare_plot_area_set_plot (self->area, &self->plot);
  on_plot_changed (self);
}

static void
on_finding_activated (TareTrendPane *self, guint index)
{
  show_finding (self, tare_trend_get_finding (self->plot.trend, index));
}

static void
step (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TareTrendPane *self = TARE_TREND_PANE (widget);
  const TareTrendFinding *finding = self->finding + (g_str_equal (action, "trend.later") ? 1 : -1);

  self->plot.is_zoomed &= tare_range_holds (self->plot.zoom, finding->index + 1);
  show_finding (self, finding);
}

static void
zoom (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TarePlotArea *area = TARE_TREND_PANE (widget)->area;

  if (g_str_equal (action, "trend.zoom-reset"))
    tare_plot_area_reset_zoom (area);
  else
    tare_plot_area_zoom (area, g_str_equal (action, "trend.zoom-in") ? TARE_ZOOM_STEP : 1 / TARE_ZOOM_STEP);
}

static void
compare_ends (gpointer self, TareWork *work)
{
  if (work->error != NULL)
    {
      tare_state_report_error (work->state, work->error);
      return;
    }
  tare_state_compare_trend_ends (work->state, work->data);
  tare_pages_show (self, "compare");
}

static void
search_between_ends (gpointer self, TareWork *work)
{
  const TareTrendEnds *ends = work->data;

  if (work->error != NULL)
    tare_state_report_error (work->state, work->error);
  else
    tare_bisect_dialog_present (GTK_WINDOW (gtk_widget_get_root (self)), work->state, ends->wanted,
                                ends->commits[TARE_SIDE_BASELINE], ends->commits[TARE_SIDE_CANDIDATE]);
}

static void
follow_finding (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TareTrendPane *self = TARE_TREND_PANE (widget);

  tare_state_find_trend_ends (
      self->state, self->plot.trend, self->finding->good, self->finding->bad, &self->finding_ends,
      g_str_equal (action, "trend.compare") ? compare_ends : search_between_ends, self);
}

static void
on_point_activated (TareTrendPane *self, guint index)
{
  const TareTrend *trend = self->plot.trend;
  guint newest = tare_trend_get_line (trend, tare_trend_get_point (trend, index)->line)->last;

  tare_state_find_trend_ends (self->state, trend, index, newest, &self->finding_ends, compare_ends, self);
}

static void
accept_finding (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TareTrendPane *self = TARE_TREND_PANE (widget);

  tare_rule_dialog_present_finding (GTK_WINDOW (gtk_widget_get_root (widget)), self->state, self->plot.trend,
                                    self->finding);
}

static const TareTrendFinding *
find_finding_at (const TareTrend *trend, guint index)
{
  for (guint i = 0; i < trend->findings->len; i++)
    if (tare_trend_get_finding (trend, i)->index == index)
      return tare_trend_get_finding (trend, i);
  return tare_trend_get_main_finding (trend);
}

void
tare_trend_pane_show (TareTrendPane *self, TareState *state, const TareTrend *trend)
{
  gboolean is_same =
      trend != NULL && self->plot.trend != NULL && tare_trend_is_of_same_benchmark (trend, self->plot.trend);
  guint shown_index = is_same && self->finding != NULL ? self->finding->index : G_MAXUINT;

  tare_plot_area_set_plot (self->area, NULL);
  self->state = state;
  self->plot.trend = trend;
  self->plot.is_zoomed &= is_same;
  self->finding = self->plot.chosen_finding = NULL;
  gtk_stack_set_visible_child_name (self->stack, trend != NULL ? "trend" : "nothing");
  if (!is_same)
    tare_work_cancel (&self->finding_ends);
  if (trend == NULL)
    return;

  g_autofree char *title = tare_trend_format_title (trend, TRUE);

  gtk_widget_set_visible (GTK_WIDGET (self->commits_button), tare_trend_suits_dates (trend));
  gtk_widget_set_visible (GTK_WIDGET (self->outliers_button), tare_plot_has_outliers (&self->plot));
  tare_label_show (self->title, title, title);
  show_finding (self, find_finding_at (trend, shown_index));
}

static void
tare_trend_pane_unroot (GtkWidget *widget)
{
  tare_work_cancel (&TARE_TREND_PANE (widget)->finding_ends);
  GTK_WIDGET_CLASS (tare_trend_pane_parent_class)->unroot (widget);
}

static void
tare_trend_pane_class_init (TareTrendPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->unroot = tare_trend_pane_unroot;
  g_type_ensure (TARE_TYPE_PLOT_AREA);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/trend/trend-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, TareTrendPane, stack);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPane, title);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPane, stepper);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPane, place);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPane, verdict);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPane, sentence);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPane, offers);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPane, search_button);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPane, accept_button);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPane, area);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPane, hint);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPane, commits_button);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPane, outliers_button);
  gtk_widget_class_bind_template_callback (widget_class, on_finding_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_option_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_plot_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_point_activated);
  gtk_widget_class_bind_template_callback (widget_class, show_hint);

  gtk_widget_class_install_action (widget_class, "trend.earlier", NULL, step);
  gtk_widget_class_install_action (widget_class, "trend.later", NULL, step);
  gtk_widget_class_install_action (widget_class, "trend.compare", NULL, follow_finding);
  gtk_widget_class_install_action (widget_class, "trend.search", NULL, follow_finding);
  gtk_widget_class_install_action (widget_class, "trend.accept", NULL, accept_finding);
  gtk_widget_class_install_action (widget_class, "trend.zoom-in", NULL, zoom);
  gtk_widget_class_install_action (widget_class, "trend.zoom-out", NULL, zoom);
  gtk_widget_class_install_action (widget_class, "trend.zoom-reset", NULL, zoom);
}

static void
tare_trend_pane_init (TareTrendPane *self)
{
  self->plot.view = TARE_VIEW_TREND;
  gtk_widget_init_template (GTK_WIDGET (self));
  show_hint (self, NULL);
}
