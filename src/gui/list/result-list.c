/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/result-list.h"

#include "gui/list/list-header.h"
#include "gui/list/list-row.h"

#define GLIMPSE 2 /* lines */

struct _TareResultList
{
  AdwBin parent_instance;

  TareRowModel *model;
  GtkSingleSelection *selection;
  gboolean is_relisting; /* the selection is moving of its own accord */

  /* The model's followed row is selected, else the fold of this section, else the first row. */
  TareGroupSection section;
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

static const TareLine *
get_line (TareResultList *self, guint position)
{
  return tare_lineup_get_line (tare_row_model_get_lineup (self->model), position);
}

static guint
get_position (TareResultList *self)
{
  return gtk_single_selection_get_selected (self->selection);
}

const TareRow *
tare_result_list_get_selected (TareResultList *self)
{
  const TareLine *line = get_line (self, get_position (self));

  return line != NULL ? line->row : NULL;
}

static void
choose (TareResultList *self, const TareLine *line)
{
  gboolean is_section = line != NULL && line->kind == TARE_LINE_SECTION;

  tare_row_model_follow (self->model, line != NULL && !is_section ? line->row : NULL);
  self->section = is_section ? line->group->section : TARE_SECTION_NEWS;
  self->is_chosen = TRUE;
}

static void
on_selection_moved (TareResultList *self)
{
  if (self->is_relisting)
    return;
  choose (self, get_line (self, get_position (self)));
  g_signal_emit (self, row_selected_signal, 0);
}

static guint
find_place_to_select (TareResultList *self)
{
  const TareLineup *lineup = tare_row_model_get_lineup (self->model);
  const TareLine *first = get_line (self, 0);
  guint position;

  if (tare_lineup_find_row (lineup, tare_row_model_get_followed (self->model), &position)
      || tare_lineup_find_section (lineup, self->section, &position))
    return position;
  return first != NULL && first->kind == TARE_LINE_SECTION && first->is_open ? 1 : 0;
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

  begin_relisting (self);
  gtk_single_selection_set_selected (self->selection, find_place_to_select (self));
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
  if (get_line (self, position) != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self->view), "list.scroll-to-item", "u", position);
}

void
tare_result_list_show (TareResultList *self, const TareComparison *comparison, TareSide lone_side,
                       gboolean is_reload)
{
  const TareComparison *previous = tare_row_model_get_comparison (self->model);
  const TareLine *line = get_line (self, get_position (self));
  gboolean is_rerun = is_reload && previous->sets[TARE_SIDE_BASELINE] != NULL;
  gboolean is_news = line != NULL && line->group->section == TARE_SECTION_NEWS;

  /* Whoever reruns to mend the worst row wants to see what became of it, though they never clicked it. */
  if (!self->is_chosen && (is_news || !is_rerun))
    tare_row_model_follow (self->model, is_rerun ? line->row : NULL);
  tare_row_model_set_comparison (self->model, comparison, lone_side);
  if (!is_reload)
    tare_result_list_reveal_selection (self);
}

void
tare_result_list_choose (TareResultList *self, const TareRow *row)
{
  self->is_chosen = TRUE;
  tare_row_model_follow (self->model, row);
}

static gboolean
has_focus_in_rows (TareResultList *self)
{
  return gtk_widget_get_focus_child (GTK_WIDGET (self->view)) != NULL;
}

static void
let_focus_follow (TareResultList *self)
{
  if (has_focus_in_rows (self))
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
move_to (TareResultList *self, guint position)
{
  if (get_line (self, position) != NULL)
    gtk_single_selection_set_selected (self->selection, position);
  tare_result_list_reveal_selection (self);
  let_focus_follow (self);
}

static gboolean
is_section (TareResultList *self, guint position)
{
  return get_line (self, position) != NULL && get_line (self, position)->kind == TARE_LINE_SECTION;
}

void
tare_result_list_select_next (TareResultList *self)
{
  guint position = get_position (self) + !is_section (self, get_position (self));

  if (is_section (self, position))
    tare_row_model_set_open (self->model, position++, TRUE);
  move_to (self, position);
}

void
tare_result_list_select_previous (TareResultList *self)
{
  guint position = get_position (self) - 1;

  while (is_section (self, position))
    position--;
  move_to (self, position);
}

/* A section that opens at the foot of the list would otherwise seem to hold nothing. */
static void
reveal_section (TareResultList *self, GdkFrameClock *clock)
{
  guint position = get_position (self);
  const TareLine *line = get_line (self, position);

  g_signal_handlers_disconnect_by_func (clock, reveal_section, self);
  if (is_section (self, position))
    scroll_to (self, position + (line->is_open ? MIN (line->n_folded, GLIMPSE) : 0));
}

/* From a change of its items until its next layout, a list view misjudges where they lie. Scrolling then
 * would throw the fold to the top and have every item widget rebuilt, so it happens before or after. */
static void
toggle_fold (TareResultList *self, guint position)
{
  const TareLine *line = get_line (self, position);
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (self));

  if (line == NULL || line->n_folded == 0)
    return;
  if (line->kind != TARE_LINE_SECTION || !line->is_open)
    scroll_to (self, position);
  if (line->kind == TARE_LINE_SECTION && clock != NULL)
    g_signal_connect_object (clock, "layout", G_CALLBACK (reveal_section), self,
                             G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  choose (self, line);
  tare_row_model_set_open (self->model, position, !line->is_open);
  let_focus_follow (self);
}

static void
on_toggle_fold (GtkWidget *widget, const char *action, GVariant *position)
{
  toggle_fold (TARE_RESULT_LIST (widget), g_variant_get_uint32 (position));
}

/* The position of the line whose fold belongs to the selected one. */
static guint
find_head (TareResultList *self)
{
  guint position = get_position (self);

  while (get_line (self, position) != NULL && get_line (self, position)->kind == TARE_LINE_METRIC)
    position--;
  return position;
}

static gboolean
on_key_pressed (TareResultList *self, guint key, guint code, GdkModifierType modifiers)
{
  gboolean is_mirrored = gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL;
  guint position = find_head (self);
  const TareLine *head = get_line (self, position);

  if (head == NULL || (modifiers & gtk_accelerator_get_default_mod_mask ()) != 0)
    return FALSE;
  if (key == (is_mirrored ? GDK_KEY_Right : GDK_KEY_Left))
    {
      if (tare_lineup_find_open_fold (tare_row_model_get_lineup (self->model), position, &position))
        toggle_fold (self, position);
    }
  else if (key == (is_mirrored ? GDK_KEY_Left : GDK_KEY_Right))
    {
      if (!head->is_open)
        toggle_fold (self, position);
    }
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space)
    toggle_fold (self, position);
  else
    return FALSE;
  return TRUE;
}

void
tare_result_list_reveal_selection (TareResultList *self)
{
  scroll_to (self, get_position (self));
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

/* Left to itself, a list view has Tab visit every row. */
static gboolean
tare_result_list_focus (GtkWidget *widget, GtkDirectionType direction)
{
  TareResultList *self = TARE_RESULT_LIST (widget);
  gboolean is_within = gtk_widget_get_focus_child (widget) != NULL;

  if (direction != GTK_DIR_TAB_FORWARD && direction != GTK_DIR_TAB_BACKWARD)
    return GTK_WIDGET_CLASS (tare_result_list_parent_class)->focus (widget, direction);
  if (direction == GTK_DIR_TAB_FORWARD && has_focus_in_rows (self))
    return FALSE;
  if ((direction == GTK_DIR_TAB_FORWARD || is_within)
      && gtk_widget_child_focus (GTK_WIDGET (self->header), direction))
    return TRUE;
  if (direction == GTK_DIR_TAB_BACKWARD && is_within)
    return FALSE;

  tare_result_list_reveal_selection (self);
  return gtk_widget_get_visible (self->scroller) && gtk_widget_grab_focus (widget);
}

static void
tare_result_list_dispose (GObject *object)
{
  TareResultList *self = TARE_RESULT_LIST (object);

  begin_relisting (self);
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
  widget_class->focus = tare_result_list_focus;
  gtk_widget_class_install_action (widget_class, "list.toggle-fold", "u", on_toggle_fold);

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
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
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
