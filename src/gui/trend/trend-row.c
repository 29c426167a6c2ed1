/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/trend/trend-row.h"

#include "gui/charts/canvas.h"
#include "gui/widgets/tone.h"
#include "history/findings.h"
#include "plot/views/trend-levels.h"
#include "wording/history.h"

struct _TareTrendRow
{
  GtkBox parent_instance;

  const TareTrend *trend;

  GtkInscription *title;
  GtkInscription *summary;
  TareCanvas *sketch;
};

G_DEFINE_FINAL_TYPE (TareTrendRow, tare_trend_row, GTK_TYPE_BOX)

static TareScene *
lay_out (gpointer data, const TarePlotStyle *style, double width, double height)
{
  const TareTrend *trend = TARE_TREND_ROW (data)->trend;

  return trend != NULL ? tare_trend_thumbnail_lay_out (trend, style, width, height) : NULL;
}

void
tare_trend_row_show (TareTrendRow *self, const TareTrend *trend)
{
  self->trend = trend;
  tare_canvas_invalidate (self->sketch);
  if (trend == NULL)
    return;

  const TareTrendFinding *finding = tare_trend_get_main_finding (trend);
  g_autofree char *title = tare_trend_format_title (trend, TRUE);
  g_autofree char *summary = tare_trend_summarize (trend);

  gtk_inscription_set_text (self->title, title);
  gtk_inscription_set_text (self->summary, summary);
  tare_widget_set_tone (GTK_WIDGET (self->summary),
                        finding != NULL ? tare_finding_get_tone (finding) : TARE_TONE_GREY);
  tare_canvas_set_spoken (self->sketch, title, summary);
}

static gboolean
tare_trend_row_query_tooltip (GtkWidget *widget, int x, int y, gboolean from_keyboard, GtkTooltip *tooltip)
{
  const TareTrend *trend = TARE_TREND_ROW (widget)->trend;

  if (trend == NULL)
    return FALSE;

  const TareTrendFinding *finding = tare_trend_get_main_finding (trend);
  g_autofree char *title = tare_trend_format_title (trend, TRUE);
  g_autofree char *sentence =
      finding != NULL ? tare_finding_describe (trend, finding) : tare_trend_describe (trend);
  g_autofree char *markup = g_markup_printf_escaped ("<b>%s</b>\n%s", title, sentence);

  gtk_tooltip_set_markup (tooltip, markup);
  return TRUE;
}

static void
tare_trend_row_class_init (TareTrendRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->query_tooltip = tare_trend_row_query_tooltip;
  g_type_ensure (TARE_TYPE_CANVAS);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/trend/trend-row.ui");
  gtk_widget_class_bind_template_child (widget_class, TareTrendRow, title);
  gtk_widget_class_bind_template_child (widget_class, TareTrendRow, summary);
  gtk_widget_class_bind_template_child (widget_class, TareTrendRow, sketch);
}

static void
tare_trend_row_init (TareTrendRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tare_canvas_set_source (self->sketch, lay_out, self);
}
