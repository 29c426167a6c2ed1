/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/result-list.h"

#include "gui/list/list-header.h"
#include "gui/list/list-row.h"

struct _TareResultList
{
  AdwBin parent_instance;

  TareRowModel *model;
  GtkSingleSelection *selection;
  gboolean is_relisting; /* the selection is moving of its own accord */

  /* The benchmark to keep selected, which need not be listed. Without one the first row is selected. */
  char *name;
  char *metric;
  gboolean is_chosen; /* by the user */

  TareListHeader *header;
  GtkWidget *scroller;
  GtkListView *view;
  GtkWidget *nothing_found;
};

static guint row_selected_signal;

G_DEFINE_FINAL_TYPE (TareResultList, tare_result_list, ADW_TYPE_BIN)

TareRowModel *
tare_result_list_get_model (TareResultList *self)
{
  return self->model;
}

const TareRow *
tare_result_list_get_selected (TareResultList *self)
{
  return tare_row_model_get_row (self->model, gtk_single_selection_get_selected (self->selection));
}

static void
remember (TareResultList *self, const TareRow *row)
{
  g_free (self->name);
  g_free (self->metric);
  self->name = row != NULL ? g_strdup (row->name) : NULL;
  self->metric = row != NULL ? g_strdup (row->metric) : NULL;
}

static void
on_selection_moved (TareResultList *self)
{
  if (self->is_relisting)
    return;
  remember (self, tare_result_list_get_selected (self));
  self->is_chosen = TRUE;
  g_signal_emit (self, row_selected_signal, 0);
}

static void
begin_relisting (TareResultList *self)
{
  self->is_relisting = TRUE;
}

static void
on_rows_changed (TareResultList *self)
{
  const TareComparison *comparison = tare_row_model_get_comparison (self->model);
  gboolean has_rows = g_list_model_get_n_items (G_LIST_MODEL (self->model)) > 0;
  guint position = 0;

  begin_relisting (self);
  if (self->name != NULL)
    tare_row_model_find (self->model, self->name, self->metric, &position);
  gtk_single_selection_set_selected (self->selection, position);
  self->is_relisting = FALSE;

  tare_list_header_set_has_baseline (self->header,
                                     comparison != NULL && comparison->sets[TARE_SIDE_BASELINE] != NULL);
  gtk_widget_set_visible (self->scroller, has_rows);
  gtk_widget_set_visible (self->nothing_found, !has_rows);
  g_signal_emit (self, row_selected_signal, 0);
}

static void
scroll_to (TareResultList *self, guint position)
{
  if (tare_row_model_get_row (self->model, position) != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self->view), "list.scroll-to-item", "u", position);
}

void
tare_result_list_show (TareResultList *self, const TareComparison *comparison, TareSide lone_side,
                       gboolean is_reload)
{
  const TareComparison *previous = tare_row_model_get_comparison (self->model);
  gboolean is_rerun = is_reload && previous->sets[TARE_SIDE_BASELINE] != NULL;

  /* Whoever reruns to mend the worst row wants to see what became of it, though they never clicked it. */
  if (!self->is_chosen)
    remember (self, is_rerun ? tare_result_list_get_selected (self) : NULL);
  tare_row_model_set_comparison (self->model, comparison, lone_side);
  if (!is_reload)
    tare_result_list_reveal_selection (self);
}

void
tare_result_list_move_selection (TareResultList *self, int steps)
{
  guint position = gtk_single_selection_get_selected (self->selection) + steps;

  if (tare_row_model_get_row (self->model, position) != NULL)
    gtk_single_selection_set_selected (self->selection, position);
  tare_result_list_reveal_selection (self);
}

void
tare_result_list_reveal_selection (TareResultList *self)
{
  scroll_to (self, gtk_single_selection_get_selected (self->selection));
}

void
tare_result_list_scroll_to_top (TareResultList *self)
{
  scroll_to (self, 0);
}

static void
set_up_item (TareResultList *self, GtkListItem *item)
{
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, tare_list_row_new (self->model));
}

static void
bind_item (TareResultList *self, GtkListItem *item)
{
  tare_list_row_set_position (TARE_LIST_ROW (gtk_list_item_get_child (item)),
                              gtk_list_item_get_position (item));
}

static gboolean
tare_result_list_grab_focus (GtkWidget *widget)
{
  TareResultList *self = TARE_RESULT_LIST (widget);

  for (GtkWidget *item = gtk_widget_get_first_child (GTK_WIDGET (self->view)); item != NULL;
       item = gtk_widget_get_next_sibling (item))
    if (gtk_widget_get_state_flags (item) & GTK_STATE_FLAG_SELECTED)
      return gtk_widget_grab_focus (item);
  return gtk_widget_child_focus (self->scroller, GTK_DIR_TAB_FORWARD);
}

static void
tare_result_list_dispose (GObject *object)
{
  TareResultList *self = TARE_RESULT_LIST (object);

  begin_relisting (self);
  remember (self, NULL);
  g_clear_object (&self->selection);
  g_clear_object (&self->model);

  G_OBJECT_CLASS (tare_result_list_parent_class)->dispose (object);
}

static void
tare_result_list_class_init (TareResultListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tare_result_list_dispose;
  widget_class->grab_focus = tare_result_list_grab_focus;

  row_selected_signal = g_signal_new ("row-selected", TARE_TYPE_RESULT_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                      NULL, G_TYPE_NONE, 0);

  g_type_ensure (TARE_TYPE_LIST_HEADER);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/list/result-list.ui");
  gtk_widget_class_bind_template_child (widget_class, TareResultList, header);
  gtk_widget_class_bind_template_child (widget_class, TareResultList, scroller);
  gtk_widget_class_bind_template_child (widget_class, TareResultList, view);
  gtk_widget_class_bind_template_child (widget_class, TareResultList, nothing_found);
  gtk_widget_class_bind_template_callback (widget_class, set_up_item);
  gtk_widget_class_bind_template_callback (widget_class, bind_item);
}

static void
tare_result_list_init (TareResultList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  /* Connected before the selection exists, so as to hear of a change before the selection does. */
  self->model = tare_row_model_new ();
  g_signal_connect_object (self->model, "items-changed", G_CALLBACK (begin_relisting), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->model, "rows-changed", G_CALLBACK (on_rows_changed), self,
                           G_CONNECT_SWAPPED);

  self->selection = gtk_single_selection_new (g_object_ref (G_LIST_MODEL (self->model)));
  g_signal_connect_object (self->selection, "notify::selected", G_CALLBACK (on_selection_moved), self,
                           G_CONNECT_SWAPPED);
  gtk_list_view_set_model (self->view, GTK_SELECTION_MODEL (self->selection));
}
