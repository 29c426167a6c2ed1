/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/results-page.h"

#include "gui/detail/detail-pane.h"
#include "gui/export/save.h"
#include "gui/list/chips.h"
#include "gui/list/label-filters.h"
#include "gui/list/result-list.h"
#include "gui/window/pages.h"
#include "gui/window/run-notices.h"
#include "gui/window/side-card.h"
#include "gui/window/summary.h"
#include "workspace/session/errands.h"

#define LIST_SHARE 0.55
/* The detail pane rests this long after each row, so that a held arrow key moves the list at full speed. */
#define DETAIL_REST_MS 100

struct _TareResultsPage
{
  AdwBin parent_instance;

  TareState *state;
  TareRequest *shown;  /* NULL at first */
  GActionMap *actions; /* the window, which outlives the page */
  TareWork *trend_loading;
  const TareRow *row; /* the one in the detail pane, which keeps it alive */
  guint rest_source;

  TareSideCard *baseline_card;
  TareSideCard *candidate_card;
  TareRunNotices *notices;
  TareSummary *summary;
  TareChips *chips;
  TareLabelFilters *label_filters;
  GtkEditable *search;
  GtkPaned *paned;
  TareResultList *list;
  TareDetailPane *detail;
};

G_DEFINE_FINAL_TYPE (TareResultsPage, tare_results_page, ADW_TYPE_BIN)

static TareRowModel *
get_model (TareResultsPage *self)
{
  return tare_result_list_get_model (self->list);
}

static GAction *
get_action (TareResultsPage *self, const char *name)
{
  return g_action_map_lookup_action (self->actions, name);
}

static void
forget_trend (TareResultsPage *self)
{
  tare_work_cancel (&self->trend_loading);
  tare_detail_pane_take_trend (self->detail, NULL);
}

/* A store that cannot be read leaves the trend empty, and the banner says why already. */
static void
on_trend_loaded (gpointer self, TareWork *work)
{
  tare_detail_pane_take_trend (TARE_RESULTS_PAGE (self)->detail, g_steal_pointer (&work->result));
}

static void
on_trend_wanted (TareResultsPage *self)
{
  if (self->row != NULL)
    tare_state_run (self->state,
                    (TareWork){ tare_errand_load_trend, on_trend_loaded, .slot = &self->trend_loading,
                                .owner = self, .data = (gpointer) self->row });
}

static void
on_set_activated (TareResultsPage *self, gint64 id)
{
  tare_state_choose_stored (self->state, TARE_SIDE_BASELINE, id);
}

static void on_row_selected (TareResultsPage *self);

static void
end_detail_rest (gpointer data)
{
  TareResultsPage *self = data;

  self->rest_source = 0;
  on_row_selected (self);
}

static void
on_row_selected (TareResultsPage *self)
{
  const TareRow *row = tare_result_list_get_selected (self->list);

  if (row == self->row || self->rest_source != 0)
    return;
  self->rest_source = g_timeout_add_once (DETAIL_REST_MS, end_detail_rest, self);
  self->row = row;
  tare_detail_pane_set_row (self->detail,
                            row != NULL ? tare_row_model_get_comparison (get_model (self)) : NULL, row);
  forget_trend (self);
  g_simple_action_set_enabled (G_SIMPLE_ACTION (get_action (self, "save-plot")), row != NULL);
  g_simple_action_set_enabled (G_SIMPLE_ACTION (get_action (self, "save-samples")), row != NULL);
}

static gboolean
is_same_pick (const TareRequest *request, const TareRequest *other)
{
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (g_strcmp0 (request->texts[side], other->texts[side]) != 0)
      return FALSE;
  return g_strcmp0 (request->variants_row, other->variants_row) == 0;
}

/* Two variants, or two points of a history, open on the row that they were picked in, once. */
static void
follow_picked_row (TareResultsPage *self, const TareOutcome *outcome)
{
  const TareRequest *request = outcome->request;

  if (request->variants_row == NULL || (self->shown != NULL && is_same_pick (request, self->shown)))
    return;

  const TareRow *row =
      tare_comparison_find_row (outcome->comparison, request->variants_row, request->variants_metric);

  if (row != NULL)
    tare_result_list_choose (self->list, row);
}

static void
show_outcome (TareResultsPage *self)
{
  const TareOutcome *outcome = tare_state_get_outcome (self->state);
  TareSide lone_side = tare_outcome_is_waiting (outcome) ? TARE_SIDE_BASELINE : TARE_SIDE_CANDIDATE;
  g_autoptr (GVariant) filter = NULL;

  if (outcome->comparison == NULL)
    return;

  tare_side_card_show (self->baseline_card, outcome, TARE_SIDE_BASELINE);
  tare_side_card_show (self->candidate_card, outcome, TARE_SIDE_CANDIDATE);
  tare_run_notices_show (self->notices, outcome);
  tare_summary_show (self->summary, outcome);
  tare_chips_show (self->chips, outcome->comparison);
  tare_detail_pane_set_lone_side (self->detail, lone_side);
  follow_picked_row (self, outcome);
  tare_result_list_show (self->list, outcome->comparison, lone_side,
                         self->shown != NULL
                             && tare_request_has_same_sources (self->shown, outcome->request));
  tare_label_filters_show (self->label_filters, outcome->comparison);
  g_clear_pointer (&self->shown, tare_request_free);
  self->shown = tare_request_copy (outcome->request);

  /* A filter whose chip has gone could not be seen to be on. */
  filter = g_action_get_state (get_action (self, "filter"));
  if (tare_row_filter_count (g_variant_get_uint32 (filter), outcome->comparison) == 0)
    g_action_change_state (get_action (self, "filter"), g_variant_new_uint32 (TARE_ROW_FILTER_ALL));

  /* Saving and the trend need a row of the state's own comparison, so the pane may not lag behind that. */
  g_clear_handle_id (&self->rest_source, g_source_remove);
  on_row_selected (self);
}

static void
on_search_changed (TareResultsPage *self)
{
  tare_row_model_set_search (get_model (self), gtk_editable_get_text (self->search));
  tare_result_list_reveal_selection (self->list);
}

static void
on_labels_changed (TareResultsPage *self)
{
  const char *choices[TARE_N_LABELS];

  tare_label_filters_get_choices (self->label_filters, choices);
  tare_row_model_set_labels (get_model (self), choices);
  tare_result_list_reveal_selection (self->list);
}

static void
leave_search (TareResultsPage *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->list));
}

static void
stop_search (TareResultsPage *self)
{
  gtk_editable_set_text (self->search, "");
  leave_search (self);
}

static void
change_filter (GSimpleAction *action, GVariant *value, gpointer data)
{
  TareResultsPage *self = data;

  if (g_variant_get_uint32 (value) >= TARE_N_ROW_FILTERS)
    return;
  g_simple_action_set_state (action, value);
  tare_row_model_set_filter (get_model (self), g_variant_get_uint32 (value));
  tare_result_list_reveal_selection (self->list);
}

static void
change_sort (GSimpleAction *action, GVariant *value, gpointer data)
{
  static const char *const orders[] = {
    [TARE_ROW_ORDER_VERDICT] = "verdict",
    [TARE_ROW_ORDER_NAME] = "name",
    [TARE_ROW_ORDER_CHANGE] = "change",
    [TARE_ROW_ORDER_DIFFERENCE] = "difference",
  };
  TareResultsPage *self = data;

  for (TareRowOrder order = 0; order < G_N_ELEMENTS (orders); order++)
    if (g_str_equal (g_variant_get_string (value, NULL), orders[order]))
      {
        g_simple_action_set_state (action, value);
        tare_row_model_set_order (get_model (self), order);
        tare_result_list_scroll_to_top (self->list);
      }
}

static void
focus_search (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  /* Another page may have a field of its own. */
  if (gtk_widget_activate_action (gtk_stack_get_visible_child (GTK_STACK (gtk_widget_get_parent (self))),
                                  "page.search", NULL))
    return;
  tare_pages_show (self, "compare");
  gtk_widget_grab_focus (GTK_WIDGET (TARE_RESULTS_PAGE (self)->search));
}

static void
select_next (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tare_result_list_select_next (TARE_RESULTS_PAGE (self)->list);
}

static void
select_previous (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tare_result_list_select_previous (TARE_RESULTS_PAGE (self)->list);
}

static void
choose_baseline (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tare_pages_show (self, "compare");
  tare_side_card_open_chooser (TARE_RESULTS_PAGE (self)->baseline_card);
}

static void
choose_candidate (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tare_pages_show (self, "compare");
  tare_side_card_open_chooser (TARE_RESULTS_PAGE (self)->candidate_card);
}

static void
save_plot (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TareResultsPage *self = data;

  tare_save_plot (self->detail, self->state);
}

static void
save_samples (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TareResultsPage *self = data;

  tare_save_samples (GTK_WINDOW (self->actions), self->state, self->row);
}

static const GActionEntry action_entries[] = {
  { "filter", NULL, "u", "uint32 0", change_filter },
  { "sort", NULL, "s", "'verdict'", change_sort },
  { "search", focus_search },
  { "next-row", select_next },
  { "previous-row", select_previous },
  { "choose-baseline", choose_baseline },
  { "choose-candidate", choose_candidate },
  { "save-plot", save_plot },
  { "save-samples", save_samples },
};

static gboolean
tare_results_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TARE_RESULTS_PAGE (widget)->list));
}

static void
tare_results_page_unroot (GtkWidget *widget)
{
  TareResultsPage *self = TARE_RESULTS_PAGE (widget);

  for (gsize i = 0; i < G_N_ELEMENTS (action_entries); i++)
    g_action_map_remove_action (self->actions, action_entries[i].name);
  gtk_widget_insert_action_group (GTK_WIDGET (self->actions), "detail", NULL);
  g_signal_handlers_disconnect_by_data (self->state, self);
  g_clear_handle_id (&self->rest_source, g_source_remove);

  GTK_WIDGET_CLASS (tare_results_page_parent_class)->unroot (widget);
}

static void
tare_results_page_dispose (GObject *object)
{
  TareResultsPage *self = TARE_RESULTS_PAGE (object);

  tare_work_cancel (&self->trend_loading);
  g_clear_pointer (&self->shown, tare_request_free);
  g_clear_object (&self->state);

  G_OBJECT_CLASS (tare_results_page_parent_class)->dispose (object);
}

static void
tare_results_page_class_init (TareResultsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tare_results_page_dispose;
  widget_class->grab_focus = tare_results_page_grab_focus;
  widget_class->unroot = tare_results_page_unroot;

  g_type_ensure (TARE_TYPE_CHIPS);
  g_type_ensure (TARE_TYPE_DETAIL_PANE);
  g_type_ensure (TARE_TYPE_LABEL_FILTERS);
  g_type_ensure (TARE_TYPE_RESULT_LIST);
  g_type_ensure (TARE_TYPE_RUN_NOTICES);
  g_type_ensure (TARE_TYPE_SIDE_CARD);
  g_type_ensure (TARE_TYPE_SUMMARY);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/window/results-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TareResultsPage, baseline_card);
  gtk_widget_class_bind_template_child (widget_class, TareResultsPage, candidate_card);
  gtk_widget_class_bind_template_child (widget_class, TareResultsPage, notices);
  gtk_widget_class_bind_template_child (widget_class, TareResultsPage, summary);
  gtk_widget_class_bind_template_child (widget_class, TareResultsPage, chips);
  gtk_widget_class_bind_template_child (widget_class, TareResultsPage, label_filters);
  gtk_widget_class_bind_template_child (widget_class, TareResultsPage, search);
  gtk_widget_class_bind_template_child (widget_class, TareResultsPage, paned);
  gtk_widget_class_bind_template_child (widget_class, TareResultsPage, list);
  gtk_widget_class_bind_template_child (widget_class, TareResultsPage, detail);
  gtk_widget_class_bind_template_callback (widget_class, leave_search);
  gtk_widget_class_bind_template_callback (widget_class, on_labels_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_set_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_trend_wanted);
  gtk_widget_class_bind_template_callback (widget_class, stop_search);
}

static void
tare_results_page_init (TareResultsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_search_entry_set_key_capture_widget (GTK_SEARCH_ENTRY (self->search), GTK_WIDGET (self->list));
}

GtkWidget *
tare_results_page_new (TareState *state, GtkApplicationWindow *window)
{
  TareResultsPage *self = g_object_new (TARE_TYPE_RESULTS_PAGE, NULL);
  int width = gtk_widget_get_width (GTK_WIDGET (window));
  int height;

  self->state = g_object_ref (state);
  self->actions = G_ACTION_MAP (window);
  g_action_map_add_action_entries (self->actions, action_entries, G_N_ELEMENTS (action_entries), self);
  g_action_change_state (get_action (self, "filter"), g_variant_new_uint32 (TARE_ROW_FILTER_ALL));
  gtk_widget_insert_action_group (GTK_WIDGET (window), "detail", tare_detail_pane_get_actions (self->detail));

  if (width == 0)
    gtk_window_get_default_size (GTK_WINDOW (window), &width, &height);
  gtk_paned_set_position (self->paned, (int) (width * LIST_SHARE));

  g_signal_connect_object (state, "changed", G_CALLBACK (show_outcome), self, G_CONNECT_SWAPPED);
  show_outcome (self);
  return GTK_WIDGET (self);
}
