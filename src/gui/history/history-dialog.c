/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/history/history-dialog.h"

#include <glib/gi18n.h>

#include "gui/export/save.h"
#include "gui/history/history-changes.h"
#include "gui/history/history-item.h"
#include "gui/history/history-row.h"
#include "gui/history/rename-popover.h"
#include "gui/widgets/dialog.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/toasts.h"
#include "gui/window/side-name.h"
#include "store/entry.h"
#include "workspace/session/errands.h"

#define TARE_TYPE_HISTORY_DIALOG (tare_history_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TareHistoryDialog, tare_history_dialog, TARE, HISTORY_DIALOG, TareDialog)

struct _TareHistoryDialog
{
  TareDialog parent_instance;

  AdwWindowTitle *window_title;
  GtkSearchBar *search_bar;
  GtkEditable *search_entry;
  AdwStatusPage *status_page;
  GtkWidget *scroller;
  GtkListView *list;
  GtkWidget *action_bar;
  GtkMenuButton *rename_button;
  TareRenamePopover *rename_popover;

  TareWork *listing;
  GPtrArray *entries; /* NULL until they have been read */
  GListStore *items;  /* owned by the selection */
  GtkSingleSelection *selection;

  GArray *deleted_ids;  /* what Undo restores */
  AdwToast *undo_toast; /* borrowed while it is on show */
};

G_DEFINE_FINAL_TYPE (TareHistoryDialog, tare_history_dialog, TARE_TYPE_DIALOG)

static TareState *
get_state (TareHistoryDialog *self)
{
  return tare_dialog_get_state (TARE_DIALOG (self));
}

static const TareEntry *
get_selected (TareHistoryDialog *self)
{
  return tare_history_item_get_entry (gtk_single_selection_get_selected_item (self->selection));
}

/* The list */

static gboolean
matches_search (const TareEntry *entry, const char *search)
{
  g_autofree char *name = tare_entry_name (entry);
  const char *fields[] = { name, entry->label, entry->branch, entry->commit };
  g_autofree char *wanted = g_utf8_casefold (search, -1);

  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      g_autofree char *field = g_utf8_casefold (fields[i] != NULL ? fields[i] : "", -1);

      if (strstr (field, wanted) != NULL)
        return TRUE;
    }
  return FALSE;
}

static void
set_has_rows (TareHistoryDialog *self, gboolean has_rows)
{
  static const char *const actions[] = { "history.use-as-baseline", "history.use-as-candidate",
                                         "history.rename", "history.export", "history.delete" };

  gtk_widget_set_visible (self->scroller, has_rows);
  gtk_widget_set_visible (self->action_bar, has_rows);
  gtk_widget_set_visible (GTK_WIDGET (self->status_page), !has_rows && self->entries != NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), actions[i], has_rows);
}

static void
show_entries (TareHistoryDialog *self)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();

  if (self->entries == NULL)
    return;

  for (guint i = 0; i < self->entries->len; i++)
    if (matches_search (g_ptr_array_index (self->entries, i), gtk_editable_get_text (self->search_entry)))
      g_ptr_array_add (found, g_ptr_array_index (self->entries, i));
  tare_history_items_update (self->items, found);

  set_has_rows (self, found->len > 0);
  if (self->entries->len == 0)
    tare_status_page_show (self->status_page, "document-open-recent-symbolic", _ ("No Stored Sets Yet"),
                           _ ("Baselines, imports and the results that Tare watches are kept here"));
  else
    tare_status_page_show (self->status_page, "system-search-symbolic", _ ("No Results Found"),
                           _ ("Try a different search"));
}

static void
on_entries_listed (gpointer owner, TareWork *work)
{
  TareHistoryDialog *self = owner;
  gboolean is_first = self->entries == NULL;

  g_clear_pointer (&self->entries, g_ptr_array_unref);
  self->entries = work->result != NULL ? g_steal_pointer (&work->result) : g_ptr_array_new ();
  show_entries (self);
  if (work->error != NULL)
    tare_status_page_show (self->status_page, "dialog-error-symbolic", _ ("Could Not Read the Stored Sets"),
                           work->error->message);
  if (is_first)
    gtk_widget_child_focus (self->scroller, GTK_DIR_TAB_FORWARD);
}

static void
reload (TareDialog *dialog)
{
  TareHistoryDialog *self = TARE_HISTORY_DIALOG (dialog);
  TareWorkspace *workspace = tare_state_get_workspace (get_state (self));

  if (gtk_list_view_get_factory (self->list) == NULL)
    {
      g_autoptr (GtkListItemFactory) factory = tare_history_row_factory_new (get_state (self));

      gtk_list_view_set_factory (self->list, factory);
    }
  adw_window_title_set_subtitle (self->window_title, workspace->name);
  tare_state_run (get_state (self), (TareWork){ tare_errand_list_sets, on_entries_listed,
                                                .slot = &self->listing, .owner = self });
}

/* Actions */

static void
on_row_activated (TareHistoryDialog *self, guint position)
{
  g_autoptr (TareHistoryItem) item = g_list_model_get_item (G_LIST_MODEL (self->items), position);
  const TareEntry *entry = tare_history_item_get_entry (item);

  if (entry->measured_baseline_id != 0)
    tare_state_compare_stored (get_state (self), entry->measured_baseline_id, entry->measured_candidate_id);
  else
    tare_state_choose_stored (get_state (self), TARE_SIDE_CANDIDATE, entry->id);
  gtk_window_close (GTK_WINDOW (self));
}

static void
toggle_search (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GtkSearchBar *bar = TARE_HISTORY_DIALOG (widget)->search_bar;

  gtk_search_bar_set_search_mode (bar, !gtk_search_bar_get_search_mode (bar));
}

static void
use_as_baseline (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TareHistoryDialog *self = TARE_HISTORY_DIALOG (widget);

  tare_state_choose_stored (get_state (self), TARE_SIDE_BASELINE, get_selected (self)->id);
}

static void
use_as_candidate (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TareHistoryDialog *self = TARE_HISTORY_DIALOG (widget);

  tare_state_choose_stored (get_state (self), TARE_SIDE_CANDIDATE, get_selected (self)->id);
}

static void
export_selected (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TareHistoryDialog *self = TARE_HISTORY_DIALOG (widget);

  tare_save_stored_set (GTK_WINDOW (self), get_state (self), get_selected (self));
}

static void
rename_selected (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_menu_button_popup (TARE_HISTORY_DIALOG (widget)->rename_button);
}

static void
on_rename_shown (TareHistoryDialog *self)
{
  tare_rename_popover_begin (self->rename_popover, get_selected (self), self->entries);
}

static void
on_renamed (TareHistoryDialog *self, gint64 id, const char *name)
{
  tare_history_rename (GTK_WINDOW (self), get_state (self), id, name);
}

static void
on_undo_toast_dismissed (TareHistoryDialog *self)
{
  self->undo_toast = NULL;
}

static void
delete_selected (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TareHistoryDialog *self = TARE_HISTORY_DIALOG (widget);
  g_autoptr (TareEntry) entry = tare_entry_ref (get_selected (self));
  g_autofree char *name = NULL;
  g_autofree char *title = NULL;
  guint count;

  /* Deletions that follow each other share one Undo. */
  if (self->undo_toast != NULL)
    adw_toast_dismiss (self->undo_toast);
  else
    {
      g_array_unref (self->deleted_ids);
      self->deleted_ids = g_array_new (FALSE, FALSE, sizeof (gint64));
    }
  name = tare_entry_name (entry);
  count = g_array_append_val (self->deleted_ids, entry->id)->len;
  title = count == 1 ? g_markup_printf_escaped (_ ("“%s” deleted"), name)
                     : g_strdup_printf (ngettext ("%u set deleted", "%u sets deleted", count), count);

  self->undo_toast = tare_history_undo_toast_new (get_state (self), self->deleted_ids, title);
  g_signal_connect_object (self->undo_toast, "dismissed", G_CALLBACK (on_undo_toast_dismissed), self,
                           G_CONNECT_SWAPPED);
  tare_dialog_show_toast (TARE_DIALOG (self), self->undo_toast);

  /* The row goes at once, so that a second press cannot name the same set. */
  tare_work_cancel (&self->listing);
  g_ptr_array_remove (self->entries, entry);
  show_entries (self);
  tare_history_delete (GTK_WINDOW (self), get_state (self), entry->id);
}

static void
undo (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TareHistoryDialog *self = TARE_HISTORY_DIALOG (widget);

  if (self->undo_toast == NULL)
    return;

  g_signal_emit_by_name (self->undo_toast, "button-clicked");
  adw_toast_dismiss (self->undo_toast);
}

void
tare_history_dialog_present (GtkWindow *parent, TareState *state)
{
  tare_dialog_present (TARE_TYPE_HISTORY_DIALOG, parent, state);
}

/* The offer to undo moves on to the main window. */
static gboolean
tare_history_dialog_close_request (GtkWindow *window)
{
  TareHistoryDialog *self = TARE_HISTORY_DIALOG (window);

  if (self->undo_toast != NULL)
    tare_toasts_show (get_state (self), tare_history_undo_toast_new (get_state (self), self->deleted_ids,
                                                                     adw_toast_get_title (self->undo_toast)));

  return GTK_WINDOW_CLASS (tare_history_dialog_parent_class)->close_request (window);
}

static void
tare_history_dialog_dispose (GObject *object)
{
  TareHistoryDialog *self = TARE_HISTORY_DIALOG (object);

  tare_work_cancel (&self->listing);
  g_clear_pointer (&self->entries, g_ptr_array_unref);
  g_clear_pointer (&self->deleted_ids, g_array_unref);
  g_clear_object (&self->selection);

  G_OBJECT_CLASS (tare_history_dialog_parent_class)->dispose (object);
}

static void
tare_history_dialog_class_init (TareHistoryDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tare_history_dialog_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = tare_history_dialog_close_request;
  TARE_DIALOG_CLASS (klass)->store_changed = reload;

  g_type_ensure (TARE_TYPE_RENAME_POPOVER);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/history/history-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TareHistoryDialog, window_title);
  gtk_widget_class_bind_template_child (widget_class, TareHistoryDialog, search_bar);
  gtk_widget_class_bind_template_child (widget_class, TareHistoryDialog, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TareHistoryDialog, status_page);
  gtk_widget_class_bind_template_child (widget_class, TareHistoryDialog, scroller);
  gtk_widget_class_bind_template_child (widget_class, TareHistoryDialog, list);
  gtk_widget_class_bind_template_child (widget_class, TareHistoryDialog, action_bar);
  gtk_widget_class_bind_template_child (widget_class, TareHistoryDialog, rename_button);
  gtk_widget_class_bind_template_child (widget_class, TareHistoryDialog, rename_popover);
  gtk_widget_class_bind_template_callback (widget_class, show_entries);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_rename_shown);
  gtk_widget_class_bind_template_callback (widget_class, on_renamed);

  gtk_widget_class_install_action (widget_class, "history.use-as-baseline", NULL, use_as_baseline);
  gtk_widget_class_install_action (widget_class, "history.use-as-candidate", NULL, use_as_candidate);
  gtk_widget_class_install_action (widget_class, "history.rename", NULL, rename_selected);
  gtk_widget_class_install_action (widget_class, "history.export", NULL, export_selected);
  gtk_widget_class_install_action (widget_class, "history.delete", NULL, delete_selected);
  gtk_widget_class_install_action (widget_class, "history.undo", NULL, undo);
  gtk_widget_class_install_action (widget_class, "history.search", NULL, toggle_search);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F2, 0, "history.rename", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "history.delete", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_e, GDK_CONTROL_MASK, "history.export", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "history.search", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "history.undo", NULL);
}

static void
tare_history_dialog_init (TareHistoryDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->deleted_ids = g_array_new (FALSE, FALSE, sizeof (gint64));
  self->items = g_list_store_new (TARE_TYPE_HISTORY_ITEM);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->items));
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (self->selection));
  gtk_search_bar_connect_entry (self->search_bar, self->search_entry);
  set_has_rows (self, FALSE);
}
