/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/trend/trend-page.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/join.h"
#include "base/terminal.h"
#include "gui/trend/trend-list.h"
#include "gui/trend/trend-pane.h"
#include "gui/widgets/drop-down.h"
#include "gui/widgets/labels.h"
#include "report/history/history-report.h"
#include "wording/history.h"
#include "workspace/history/history.h"
#include "workspace/session/retrospect.h"

#define LIST_SHARE 0.34

/* The choices that come before those of single machines. */
enum
{
  MACHINE_NEWEST,
  MACHINE_ALL,
  MACHINE_FIRST,
};

struct _TareTrendPage
{
  AdwBin parent_instance;

  TareState *state;
  char *root;   /* of the project that the next two were chosen in */
  char *branch; /* these two are NULL until the user chooses */
  char *machine;
  gboolean is_filling; /* the choosers change, but not by the user's hand */
  TareWork *loading;
  TareRetrospect *shown;

  GtkStack *stack;
  AdwStatusPage *status;
  GtkLabel *worse;
  GtkLabel *accepted;
  GtkLabel *better;
  GtkLabel *neutral;
  GtkLabel *scope;
  GtkMenuButton *notes_button;
  GtkLabel *notes;
  GtkDropDown *branches;
  GtkDropDown *machines;
  GtkPaned *paned;
  TareTrendList *list;
  TareTrendPane *pane;
};

G_DEFINE_FINAL_TYPE (TareTrendPage, tare_trend_page, ADW_TYPE_BIN)

static void refresh (TareTrendPage *self);

static void
on_selected (TareTrendPage *self)
{
  tare_trend_pane_show (self->pane, self->state, tare_trend_list_get_selected (self->list));
}

/* Each part has a label, and so a colour, of its own. */
static void
show_headline (TareTrendPage *self, const TareHistoryCounts *counts)
{
  const struct
  {
    GtkLabel *label;
    TareHistoryCounts counts;
  } parts[] = {
    { self->better, { .n_improvements = counts->n_improvements, .n_changed = counts->n_improvements } },
    { self->accepted, { .n_accepted = counts->n_accepted, .n_changed = counts->n_accepted } },
    { self->worse, { counts->n_steps, counts->n_creeps, .n_changed = counts->n_regressed } },
  };
  g_autofree char *whole =
      counts->n_moments > 0 ? tare_history_describe_headline (counts) : g_strdup (_ ("History"));
  const char *ending = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      g_autofree char *part =
          parts[i].counts.n_changed > 0 ? tare_history_describe_headline (&parts[i].counts) : NULL;
      g_autofree char *text = g_strconcat (part, ending, NULL);

      tare_label_show (parts[i].label, text, whole);
      ending = part != NULL ? ", " : ending;
    }
  tare_label_show (self->neutral, counts->n_changed == 0 ? whole : NULL, whole);
}

static void
show_scope (TareTrendPage *self, const TareRetrospect *shown)
{
  gboolean has_trends = shown->history->trends->len > 0;
  g_autofree char *scope = has_trends ? tare_history_describe_scope (shown->history, &shown->counts) : NULL;
  g_autofree char *steady = tare_history_describe_steady (&shown->counts);
  g_autofree char *text = tare_join (TARE_PART_SEPARATOR, scope, steady);

  gtk_label_set_text (self->scope, text);
  tare_label_set_tooltip (self->scope, text);
}

static void
show_notes (TareTrendPage *self, const TareRetrospect *shown)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  if (shown->counts.n_short > 0)
    g_ptr_array_add (notes, tare_history_describe_short (&shown->counts));
  for (TareHistoryRemark remark = 0; remark < TARE_N_HISTORY_REMARKS; remark++)
    if (shown->history->remarks[remark] > 0)
      g_ptr_array_add (notes, tare_history_state_remark (shown->history, remark));

  g_autofree char *text = g_strjoinv ("\n\n", (GStrv) notes->pdata);
  g_autofree char *label = g_strdup_printf (ngettext ("%u Note", "%u Notes", notes->len), notes->len);

  gtk_label_set_text (self->notes, text);
  gtk_menu_button_set_label (self->notes_button, label);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->notes_button), text);
  gtk_widget_set_visible (GTK_WIDGET (self->notes_button), notes->len > 0);
}

/* The branch on show comes first, since it need not have results. */
static void
show_branches (TareTrendPage *self, const TareHistory *history)
{
  GtkStringList *list = tare_drop_down_fill (self->branches, NULL);

  gtk_string_list_append (list, history->branch != NULL ? history->branch : _ ("No Branch"));
  for (char **branch = history->branches; *branch != NULL; branch++)
    if (g_strcmp0 (*branch, history->branch) != 0)
      gtk_string_list_append (list, *branch);
  gtk_drop_down_set_selected (self->branches, 0);
  gtk_widget_set_visible (GTK_WIDGET (self->branches),
                          self->branch != NULL || g_list_model_get_n_items (G_LIST_MODEL (list)) > 1);
}

/* What a TareHistoryQuery calls the choice at @position, if there is one. Machines without an id have none.
 */
static const char *
get_machine_id (const TareTimeline *timeline, guint position)
{
  if (position < MACHINE_FIRST)
    return position == MACHINE_ALL ? TARE_ALL_MACHINES : NULL;
  for (guint i = 0; i < timeline->machines->len; i++)
    if (tare_timeline_get_machine (timeline, i)->id != NULL && position-- == MACHINE_FIRST)
      return tare_timeline_get_machine (timeline, i)->id;
  return NULL;
}

static void
show_machines (TareTrendPage *self, const TareTimeline *timeline)
{
  GtkStringList *list = tare_drop_down_fill (self->machines, NULL);

  gtk_string_list_append (list, _ ("Last Machine Used"));
  gtk_string_list_append (list, _ ("All Machines"));
  for (guint i = 0; i < timeline->machines->len; i++)
    if (tare_timeline_get_machine (timeline, i)->id != NULL)
      gtk_string_list_take (list, tare_machine_format_title (tare_timeline_get_machine (timeline, i)));
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (list)); i++)
    if (g_strcmp0 (get_machine_id (timeline, i), self->machine) == 0)
      gtk_drop_down_set_selected (self->machines, i);
  gtk_widget_set_visible (GTK_WIDGET (self->machines), timeline->machines->len > 1);
}

static void
show_status (TareTrendPage *self, const char *icon, const char *title, const char *description)
{
  tare_status_page_show (self->status, icon, title, description);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->status));
}

static void
show_history (TareTrendPage *self, const TareRetrospect *shown)
{
  gboolean is_first = gtk_stack_get_visible_child (self->stack) != GTK_WIDGET (self->paned);

  show_headline (self, &shown->counts);
  show_scope (self, shown);
  show_notes (self, shown);
  self->is_filling = TRUE;
  show_branches (self, shown->history);
  show_machines (self, shown->history->timeline);
  self->is_filling = FALSE;
  tare_trend_list_show (self->list, shown->history);
  if (shown->history->trends->len == 0)
    {
      show_status (self, "document-open-recent-symbolic", _ ("No History to Show"),
                   shown->history->timeline->moments->len > 0
                       ? _ ("No benchmark of this history has values that tare.ini lets through.")
                       : tare_history_get_advice ());
      return;
    }
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->paned));
  if (is_first)
    gtk_widget_grab_focus (GTK_WIDGET (self->list));
}

static void
forget_choices (TareTrendPage *self)
{
  g_clear_pointer (&self->branch, g_free);
  g_clear_pointer (&self->machine, g_free);
}

static void
on_loaded (gpointer data, TareWork *work)
{
  TareTrendPage *self = data;

  /* The results of the chosen branch or machine may have been deleted. */
  if (g_error_matches (work->error, TARE_ERROR, TARE_ERROR_NOT_FOUND)
      && (self->branch != NULL || self->machine != NULL))
    {
      g_clear_pointer (self->machine != NULL ? &self->machine : &self->branch, g_free);
      refresh (self);
    }
  else if (work->error != NULL)
    show_status (self, "dialog-error-symbolic", _ ("Could Not Read the History"), work->error->message);
  else
    {
      g_autoptr (TareRetrospect) previous = self->shown;

      self->shown = g_steal_pointer (&work->data);
      show_history (self, self->shown);
    }
}

static void
refresh (TareTrendPage *self)
{
  const char *root = tare_state_get_workspace (self->state)->root;

  if (g_strcmp0 (root, self->root) != 0)
    forget_choices (self);
  g_free (self->root);
  self->root = g_strdup (root);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    tare_state_load_history (self->state, self->branch, self->machine, &self->loading, on_loaded, self);
}

static void
on_branch_chosen (TareTrendPage *self)
{
  if (self->is_filling)
    return;
  g_free (self->branch);
  self->branch = g_strdup (tare_drop_down_get_text (self->branches));
  refresh (self);
}

static void
on_machine_chosen (TareTrendPage *self)
{
  if (self->is_filling)
    return;
  g_free (self->machine);
  self->machine =
      g_strdup (get_machine_id (self->shown->history->timeline, gtk_drop_down_get_selected (self->machines)));
  refresh (self);
}

static void
search (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tare_trend_list_focus_search (TARE_TREND_PAGE (widget)->list);
}

/* Git may have moved on without the store, so the history is read each time that it comes into sight. */
static void
tare_trend_page_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (tare_trend_page_parent_class)->map (widget);
  refresh (TARE_TREND_PAGE (widget));
}

static void
tare_trend_page_unmap (GtkWidget *widget)
{
  tare_work_cancel (&TARE_TREND_PAGE (widget)->loading);
  GTK_WIDGET_CLASS (tare_trend_page_parent_class)->unmap (widget);
}

static gboolean
tare_trend_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TARE_TREND_PAGE (widget)->list));
}

static void
tare_trend_page_dispose (GObject *object)
{
  TareTrendPage *self = TARE_TREND_PAGE (object);

  self->is_filling = TRUE;
  if (self->shown != NULL)
    tare_trend_list_show (self->list, NULL);
  g_clear_pointer (&self->shown, tare_retrospect_free);
  forget_choices (self);
  g_clear_pointer (&self->root, g_free);
  g_clear_object (&self->state);

  G_OBJECT_CLASS (tare_trend_page_parent_class)->dispose (object);
}

static void
tare_trend_page_class_init (TareTrendPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tare_trend_page_dispose;
  widget_class->map = tare_trend_page_map;
  widget_class->unmap = tare_trend_page_unmap;
  widget_class->grab_focus = tare_trend_page_grab_focus;

  g_type_ensure (TARE_TYPE_TREND_LIST);
  g_type_ensure (TARE_TYPE_TREND_PANE);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/trend/trend-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TareTrendPage, stack);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPage, status);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPage, worse);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPage, accepted);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPage, better);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPage, neutral);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPage, scope);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPage, notes_button);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPage, notes);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPage, branches);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPage, machines);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPage, paned);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPage, list);
  gtk_widget_class_bind_template_child (widget_class, TareTrendPage, pane);
  gtk_widget_class_bind_template_callback (widget_class, on_branch_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_machine_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_install_action (widget_class, "page.search", NULL, search);
}

static void
tare_trend_page_init (TareTrendPage *self)
{
  self->is_filling = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
tare_trend_page_new (TareState *state, GtkApplicationWindow *window)
{
  TareTrendPage *self = g_object_new (TARE_TYPE_TREND_PAGE, NULL);

  self->state = g_object_ref (state);
  gtk_paned_set_position (self->paned, (int) (gtk_widget_get_width (GTK_WIDGET (window)) * LIST_SHARE));
  g_signal_connect_object (state, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

char *
tare_trend_page_render (GtkWidget *page, const TareReportOptions *options)
{
  const TareRetrospect *shown = TARE_TREND_PAGE (page)->shown;

  if (shown == NULL)
    return g_strdup (_ ("Reading the history…"));
  return shown->history->trends->len > 0
             ? tare_report_render_with (tare_render_history, shown->history, options)
             : tare_history_explain_absence (shown->history);
}
