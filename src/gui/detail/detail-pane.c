/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/detail/detail-pane.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "base/terminal.h"
#include "gui/charts/canvas.h"
#include "gui/detail/intervals.h"
#include "gui/detail/next-steps.h"
#include "gui/detail/statistics.h"
#include "gui/detail/viewer.h"
#include "gui/settings/rule-dialog.h"
#include "gui/widgets/labels.h"
#include "gui/window/window.h"
#include "plot/export/sheet.h"
#include "plot/views/gauges.h"
#include "wording/evidence.h"
#include "wording/names.h"
#include "wording/noise.h"
#include "wording/notes.h"
#include "wording/numbers.h"
#include "wording/reason.h"
#include "wording/set.h"

#define LONG_NAME 28
#define MOST_TITLE_LINES 3
#define ZERO_WIDTH_SPACE 0x200b
#define MOST_PLOT_SHARE_OF_HEIGHT 0.5
#define LEAST_SHARE_IN_SIGHT 0.8

/* In lines of text, so that they grow with it. */
#define LEAST_ROOMY_WIDTH 21
#define LEAST_ROOMY_HEIGHT 32
#define HEIGHT_AROUND_PLOT 18

struct _TareDetailPane
{
  GtkWidget parent_instance;

  TareSubject *subject;
  TareSide lone_side;
  guint adapt_source;

  GtkWidget *placeholder;
  GtkWidget *scroller;
  GtkLabel *title;
  GtkLabel *metric;
  GtkWidget *accept_button;
  GtkLabel *sentence;
  GtkWidget *evidence_line;
  GtkLabel *evidence;
  GtkWidget *measure_button;
  TareViewer *viewer;
  TareIntervals *intervals;
  TareNextSteps *next_steps;
  GtkWidget *budget;
  GtkLabel *budget_title;
  GtkLabel *budget_result;
  TareCanvas *budget_bar;
  TareStatistics *statistics;
  GtkBox *notes;
  GtkLabel *rule;
};

enum
{
  TREND_WANTED,
  SET_ACTIVATED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static const char *const rule_actions[TARE_N_RULE_KINDS] = { "row.accept", "row.set-threshold",
                                                             "row.set-budget", "row.follow-rename" };

G_DEFINE_FINAL_TYPE (TareDetailPane, tare_detail_pane, GTK_TYPE_WIDGET)

/* Lets lines break between the parts of a dotted name, which has no spaces to break at. */
static char *
allow_breaks (const char *name)
{
  GString *text = g_string_new (NULL);

  for (const char *next = name; *next != '\0'; next++)
    {
      g_string_append_c (text, *next == '\n' ? ' ' : *next);
      if (strchr (".:_(,", *next) != NULL && g_ascii_isalpha (next[1]))
        g_string_append_unichar (text, ZERO_WIDTH_SPACE);
    }
  return g_string_free (text, FALSE);
}

static void
show_title (TareDetailPane *self, const TareRow *row)
{
  const char *direction = row->better == TARE_BETTER_LOWER    ? _ ("lower is better")
                          : row->better == TARE_BETTER_HIGHER ? _ ("higher is better")
                                                              : _ ("direction unknown");
  const char *name = row->name;

  /* A long name leaves its namespaces to the line below. */
  while (g_utf8_strlen (row->name, -1) > LONG_NAME && tare_name_skip_namespace (name) != NULL)
    name = tare_name_skip_namespace (name);

  g_autofree char *namespaces =
      g_strndup (row->name, name > row->name ? name - row->name - 1 - (name[-1] == ':') : 0);
  const char *telling = tare_row_get_telling_metric (row);
  g_autofree char *metric =
      tare_join (TARE_PART_SEPARATOR, namespaces, telling != NULL ? telling : row->metric, direction);
  gboolean is_long = g_utf8_strlen (name, -1) > LONG_NAME;
  g_autofree char *title = is_long ? allow_breaks (name) : g_strdup (name);

  tare_label_show (self->title, title, row->name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->title), GTK_ACCESSIBLE_PROPERTY_LABEL, row->name, -1);
  tare_widget_set_class (GTK_WIDGET (self->title), "title-3", !is_long);
  tare_widget_set_class (GTK_WIDGET (self->title), "heading", is_long);
  tare_label_show (self->metric, metric, _ ("What was measured, and which way is an improvement"));
}

static char *
format_color (TareColor color)
{
  return g_strdup_printf ("#%02x%02x%02x", (int) lroundf (color.red * 255), (int) lroundf (color.green * 255),
                          (int) lroundf (color.blue * 255));
}

/* A worse tail is the news of a row that did not regress, so it joins the verdict. */
static const TareNote *
find_leading_note (const TareRow *row)
{
  return tare_row_hides_worse_tail (row) ? tare_row_find_tail_note (row) : NULL;
}

static void
show_sentence (TareDetailPane *self)
{
  if (self->subject == NULL)
    return;

  const TareRow *row = self->subject->source;
  const TarePalette *palette = tare_canvas_get_palette ();
  g_autofree char *color = format_color (tare_palette_get_tone_color (palette, tare_row_get_tone (row)));
  g_autofree char *verdict = tare_row_state_verdict (row);
  g_autofree char *reason = tare_row_describe_reason (row);
  const TareNote *note = find_leading_note (row);
  g_autofree char *news = note != NULL ? tare_note_describe (note, self->subject->comparison, row) : NULL;
  g_autofree char *text = tare_join (" ", news, reason);
  g_autofree char *markup =
      g_markup_printf_escaped ("<span weight='bold' foreground='%s' alpha='100%%'>%s %s</span> %s", color,
                               tare_row_get_symbol (row), verdict, text);

  if (row->verdict != TARE_VERDICT_NONE)
    gtk_label_set_markup (self->sentence, markup);
  else if (self->lone_side == TARE_SIDE_BASELINE && row->reason == TARE_REASON_NO_BASELINE)
    gtk_label_set_text (self->sentence, _ ("This is the baseline. New results will be compared with it."));
  else
    gtk_label_set_text (self->sentence, reason);
}

static void
show_evidence (TareDetailPane *self, const TareRow *row)
{
  g_autofree char *text = NULL;

  if (row->evidence != TARE_EVIDENCE_NONE)
    {
      g_autofree char *basis = tare_row_describe_evidence (row);

      /* Translators: a level such as "provisional", and what it rests on, such as "1 run each". */
      text = g_strdup_printf (_ ("Evidence: %s (%s)"), tare_evidence_get_title (row->evidence), basis);
    }
  tare_label_show (self->evidence, text, tare_evidence_get_explanation (row->evidence));
  gtk_widget_set_visible (self->evidence_line, text != NULL);
  gtk_widget_set_visible (self->measure_button, row->evidence == TARE_EVIDENCE_SINGLE_RUN
                                                    || row->evidence == TARE_EVIDENCE_REPEATED);
}

static TareScene *
lay_out_budget (gpointer data, const TarePlotStyle *style, double width, double height)
{
  return tare_budget_lay_out (TARE_DETAIL_PANE (data)->subject->source, style, width, height);
}

static void
show_budget (TareDetailPane *self, const TareRow *row)
{
  gtk_widget_set_visible (self->budget, !isnan (row->budget.limit));
  if (isnan (row->budget.limit))
    return;

  g_autofree char *limit = tare_format_value (row->budget.limit, row->unit);
  g_autofree char *used = tare_format_share (row->budget.used);
  g_autofree char *title = g_strdup_printf (_ ("Budget %s"), limit);
  g_autofree char *result =
      g_strdup_printf (row->budget.passes ? _ ("%s used · Pass") : _ ("%s used · Fail"), used);
  g_autofree char *description = tare_budget_describe (row);

  tare_label_show (self->budget_title, title, description);
  tare_label_show (self->budget_result, result, description);
  tare_widget_set_class (GTK_WIDGET (self->budget_result), "success", row->budget.passes);
  tare_widget_set_class (GTK_WIDGET (self->budget_result), "error", !row->budget.passes);
  tare_canvas_set_spoken (self->budget_bar, _ ("Budget used"), description);
}

/* Takes @text, which may be NULL. */
static void
add_note (TareDetailPane *self, char *text)
{
  g_autofree char *owned = text;

  if (text == NULL)
    return;

  GtkWidget *note = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkLabel *label = tare_label_new_wrapping (NULL);

  gtk_widget_set_hexpand (GTK_WIDGET (label), TRUE);
  tare_label_show (label, text, _ ("Notes point out what the verdict may hide. They never change it."));
  gtk_box_append (GTK_BOX (note),
                  g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-information-symbolic", "valign",
                                GTK_ALIGN_START, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_box_append (GTK_BOX (note), GTK_WIDGET (label));
  gtk_box_append (self->notes, note);
}

static void
show_notes (TareDetailPane *self, const TareComparison *comparison, const TareRow *row)
{
  GtkWidget *notes = GTK_WIDGET (self->notes);

  while (gtk_widget_get_first_child (notes) != NULL)
    gtk_box_remove (self->notes, gtk_widget_get_first_child (notes));
  if (tare_comparison_is_self_check (comparison))
    add_note (self, tare_noise_describe_row (row));
  for (guint i = 0; i < tare_notes_count (row->notes); i++)
    if (&g_array_index (row->notes, TareNote, i) != find_leading_note (row))
      add_note (self, tare_note_describe (&g_array_index (row->notes, TareNote, i), comparison, row));
  gtk_widget_set_visible (notes, gtk_widget_get_first_child (notes) != NULL);
}

static void
show_rule (TareDetailPane *self, const TareRow *row)
{
  g_autofree char *text =
      row->rule != NULL ? g_strdup_printf (_ ("Judged by the rule “%s” of tare.ini."), row->rule) : NULL;

  tare_label_show (self->rule, text,
                   _ ("A rule gives the benchmarks that it matches their own thresholds or budget"));
  for (TareRuleKind kind = 0; kind < TARE_N_RULE_KINDS; kind++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), rule_actions[kind],
                                   tare_rule_kind_suits (kind, self->subject->comparison, row));
  gtk_widget_set_visible (self->accept_button,
                          !row->is_accepted
                              && tare_rule_kind_suits (TARE_RULE_ACCEPT, self->subject->comparison, row));
}

static void
ask_for_rule (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const TareSubject *subject = TARE_DETAIL_PANE (widget)->subject;
  TareWindow *window = TARE_WINDOW (gtk_widget_get_root (widget));

  for (TareRuleKind kind = 0; kind < TARE_N_RULE_KINDS; kind++)
    if (subject != NULL && g_str_equal (action, rule_actions[kind]))
      tare_rule_dialog_present (GTK_WINDOW (window), tare_window_get_state (window), kind,
                                subject->comparison, subject->source);
}

static void
on_trend_wanted (TareDetailPane *self)
{
  g_signal_emit (self, signals[TREND_WANTED], 0);
}

static void
on_set_activated (TareDetailPane *self, gint64 id)
{
  g_signal_emit (self, signals[SET_ACTIVATED], 0, id);
}

static int
measure_line (GtkWidget *widget)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, "0");
  int height;

  pango_layout_get_pixel_size (layout, NULL, &height);
  return height;
}

/* A short pane gives the plot the room of whatever need not stand above it. */
static void
set_short (TareDetailPane *self, gboolean is_short)
{
  tare_widget_set_class (self->scroller, "short", is_short);
  gtk_label_set_wrap (self->title, !is_short);
  gtk_label_set_lines (self->title, is_short ? -1 : MOST_TITLE_LINES);
}

/* From the top of the viewer to the foot of the pane, before any scrolling. */
static int
measure_room (TareDetailPane *self)
{
  GtkAdjustment *position = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller));
  graphene_rect_t bounds;

  if (!gtk_widget_compute_bounds (GTK_WIDGET (self->viewer), self->scroller, &bounds))
    return G_MAXINT16;
  return (int) (gtk_adjustment_get_page_size (position) - gtk_adjustment_get_value (position)
                - bounds.origin.y);
}

static void
adapt_to_size (gpointer data)
{
  TareDetailPane *self = data;
  int line = measure_line (data);
  int width = gtk_widget_get_width (data);
  int height = gtk_widget_get_height (data);
  gboolean is_narrow = width < LEAST_ROOMY_WIDTH * line;

  self->adapt_source = 0;
  if (height == 0)
    return;
  set_short (self, height < LEAST_ROOMY_HEIGHT * line);
  tare_widget_set_class (self->scroller, "narrow", is_narrow);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self->evidence_line),
                                  is_narrow ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
  tare_intervals_set_narrow (self->intervals, is_narrow);
  tare_viewer_set_plot_height (
      self->viewer, (int) CLAMP (height - HEIGHT_AROUND_PLOT * line, 0, height * MOST_PLOT_SHARE_OF_HEIGHT),
      measure_room (self));
}

/* Sizes must not be requested during an allocation, which is when the adjustments change. */
static void
on_resized (TareDetailPane *self)
{
  if (self->adapt_source == 0)
    self->adapt_source = g_idle_add_once (adapt_to_size, self);
}

/* A view chosen by its shortcut may be out of sight. If only its tools are, scrolling would cut the title. */
static void
reveal_viewer (TareDetailPane *self)
{
  GtkAdjustment *position = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller));
  graphene_rect_t bounds;

  if (gtk_widget_compute_bounds (GTK_WIDGET (self->viewer), self->scroller, &bounds)
      && (bounds.origin.y < 0
          || bounds.origin.y + bounds.size.height * LEAST_SHARE_IN_SIGHT
                 > gtk_adjustment_get_page_size (position)))
    {
      double top = gtk_adjustment_get_value (position) + bounds.origin.y;

      gtk_adjustment_clamp_page (position, top, top + bounds.size.height);
    }
}

static void
tare_detail_pane_dispose (GObject *object)
{
  TareDetailPane *self = TARE_DETAIL_PANE (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), TARE_TYPE_DETAIL_PANE);
  g_clear_handle_id (&self->adapt_source, g_source_remove);
  g_clear_pointer (&self->subject, tare_subject_free);
  G_OBJECT_CLASS (tare_detail_pane_parent_class)->dispose (object);
}

static void
tare_detail_pane_class_init (TareDetailPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tare_detail_pane_dispose;
  signals[TREND_WANTED] =
      g_signal_new ("trend-wanted", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[SET_ACTIVATED] = g_signal_new ("set-activated", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                         G_TYPE_NONE, 1, G_TYPE_INT64);

  g_type_ensure (TARE_TYPE_CANVAS);
  g_type_ensure (TARE_TYPE_INTERVALS);
  g_type_ensure (TARE_TYPE_NEXT_STEPS);
  g_type_ensure (TARE_TYPE_STATISTICS);
  g_type_ensure (TARE_TYPE_VIEWER);
  gtk_widget_class_set_css_name (widget_class, "detailpane");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/detail/detail-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, TareDetailPane, placeholder);
  gtk_widget_class_bind_template_child (widget_class, TareDetailPane, scroller);
  gtk_widget_class_bind_template_child (widget_class, TareDetailPane, title);
  gtk_widget_class_bind_template_child (widget_class, TareDetailPane, metric);
  gtk_widget_class_bind_template_child (widget_class, TareDetailPane, accept_button);
  gtk_widget_class_bind_template_child (widget_class, TareDetailPane, sentence);
  gtk_widget_class_bind_template_child (widget_class, TareDetailPane, evidence_line);
  gtk_widget_class_bind_template_child (widget_class, TareDetailPane, evidence);
  gtk_widget_class_bind_template_child (widget_class, TareDetailPane, measure_button);
  gtk_widget_class_bind_template_child (widget_class, TareDetailPane, viewer);
  gtk_widget_class_bind_template_child (widget_class, TareDetailPane, intervals);
  gtk_widget_class_bind_template_child (widget_class, TareDetailPane, next_steps);
  gtk_widget_class_bind_template_child (widget_class, TareDetailPane, budget);
  gtk_widget_class_bind_template_child (widget_class, TareDetailPane, budget_title);
  gtk_widget_class_bind_template_child (widget_class, TareDetailPane, budget_result);
  gtk_widget_class_bind_template_child (widget_class, TareDetailPane, budget_bar);
  gtk_widget_class_bind_template_child (widget_class, TareDetailPane, statistics);
  gtk_widget_class_bind_template_child (widget_class, TareDetailPane, notes);
  gtk_widget_class_bind_template_child (widget_class, TareDetailPane, rule);
  gtk_widget_class_bind_template_callback (widget_class, on_trend_wanted);
  gtk_widget_class_bind_template_callback (widget_class, on_set_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_resized);
  for (TareRuleKind kind = 0; kind < TARE_N_RULE_KINDS; kind++)
    gtk_widget_class_install_action (widget_class, rule_actions[kind], NULL, ask_for_rule);
}

static void
tare_detail_pane_init (TareDetailPane *self)
{
  self->lone_side = TARE_SIDE_CANDIDATE;
  gtk_widget_init_template (GTK_WIDGET (self));
  tare_canvas_set_source (self->budget_bar, lay_out_budget, self);
  g_signal_connect_object (tare_viewer_get_actions (self->viewer), "action-state-changed::view",
                           G_CALLBACK (reveal_viewer), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (show_sentence), self,
                           G_CONNECT_SWAPPED);
}

void
tare_detail_pane_set_row (TareDetailPane *self, const TareComparison *comparison, const TareRow *row)
{
  g_autoptr (TareSubject) previous = self->subject;

  self->subject = row != NULL ? tare_subject_new (comparison, row, self->lone_side) : NULL;
  gtk_widget_set_visible (self->placeholder, row == NULL);
  gtk_widget_set_visible (self->scroller, row != NULL);
  tare_canvas_invalidate (self->budget_bar);
  tare_intervals_set_row (self->intervals, row);
  tare_next_steps_set_row (self->next_steps, comparison, row);
  if (row != NULL)
    {
      show_title (self, row);
      show_sentence (self);
      show_evidence (self, row);
      show_notes (self, comparison, row);
      show_budget (self, row);
      tare_statistics_set_row (self->statistics, &self->subject->row);
      show_rule (self, row);
    }
  tare_viewer_take_subject (self->viewer,
                            row != NULL ? tare_subject_new (comparison, row, self->lone_side) : NULL);
}

void
tare_detail_pane_set_lone_side (TareDetailPane *self, TareSide side)
{
  self->lone_side = side;
}

void
tare_detail_pane_take_trend (TareDetailPane *self, TareTrend *trend)
{
  tare_viewer_take_trend (self->viewer, trend);
}

GActionGroup *
tare_detail_pane_get_actions (TareDetailPane *self)
{
  return tare_viewer_get_actions (self->viewer);
}

char *
tare_detail_pane_suggest_plot_name (TareDetailPane *self)
{
  if (self->subject == NULL)
    return NULL;

  g_autofree char *name = tare_export_name_row (self->subject->source, FALSE);

  return g_strconcat (name, "-", tare_view_to_id (tare_viewer_get_plot (self->viewer)->view), ".png", NULL);
}

gboolean
tare_detail_pane_save_plot (TareDetailPane *self, const char *path, GError **error)
{
  const TarePlot *plot = tare_viewer_get_plot (self->viewer);
  TareImageFormat format = TARE_IMAGE_PNG;

  if (plot->samples == NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_BUSY, _ ("There is no plot to save yet."));
      return FALSE;
    }
  return tare_image_format_from_path (path, &format, error)
         && tare_image_write (
             path, tare_sheet_render_plot (self->subject->comparison, plot, FALSE, format, error), error);
}
