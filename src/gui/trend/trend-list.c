/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/trend/trend-list.h"

#include <glib/gi18n.h>
#include <string.h>

#include "gui/trend/trend-row.h"
#include "wording/history.h"

struct _TareTrendList
{
  AdwBin parent_instance;

  const TareHistory *history;
  GPtrArray *listed; /* TareTrend, one for each item of the model, which holds nothing else */
  const TareTrend *selected;
  gboolean is_filling;

  GtkEditable *search;
  GtkWidget *view;
  GtkSingleSelection *selection;
  GtkStringList *items;
  GtkToggleButton *steady_button;
};

static guint selected_signal;

G_DEFINE_FINAL_TYPE (TareTrendList, tare_trend_list, ADW_TYPE_BIN)

static void
on_selection_changed (TareTrendList *self)
{
  guint position = gtk_single_selection_get_selected (self->selection);
  const TareTrend *trend = position < self->listed->len ? self->listed->pdata[position] : NULL;

  if (self->is_filling || trend == self->selected)
    return;
  self->selected = trend;
  g_signal_emit (self, selected_signal, 0);
}

static gboolean
matches (const TareTrend *trend, char **words)
{
  g_autofree char *title = g_strjoin (" ", trend->name, trend->metric, NULL);
  g_autofree char *folded = g_utf8_casefold (title, -1);

  for (; *words != NULL; words++)
    if (strstr (folded, *words) == NULL)
      return FALSE;
  return TRUE;
}

static void
offer_steady (TareTrendList *self, guint n)
{
  g_autofree char *label = g_strdup_printf (ngettext ("Show %'u Other", "Show %'u Others", n), n);

  gtk_button_set_label (GTK_BUTTON (self->steady_button), label);
  gtk_widget_set_visible (GTK_WIDGET (self->steady_button), n > 0);
}

/* Returns the position of the benchmark that was selected, or else 0. */
static guint
choose_trends (TareTrendList *self)
{
  g_autofree char *search = g_strstrip (g_utf8_casefold (gtk_editable_get_text (self->search), -1));
  g_auto (GStrv) words = g_strsplit (search, " ", -1);
  guint n = self->history != NULL ? self->history->trends->len : 0, n_steady = 0, position = 0;
  gboolean folds = *search == '\0' && n > 0 && tare_history_get_trend (self->history, 0)->findings->len > 0;

  g_ptr_array_set_size (self->listed, 0);
  for (guint i = 0; i < n; i++)
    {
      const TareTrend *trend = tare_history_get_trend (self->history, i);
      gboolean is_in_fold = folds && trend->findings->len == 0;

      n_steady += is_in_fold;
      if ((is_in_fold && !gtk_toggle_button_get_active (self->steady_button)) || !matches (trend, words))
        continue;
      if (self->selected != NULL && tare_trend_is_of_same_benchmark (trend, self->selected))
        position = self->listed->len;
      g_ptr_array_add (self->listed, (gpointer) trend);
    }
  offer_steady (self, n_steady);
  return position;
}

/* Items are kept, and their rows filled anew, so that the list stays where it is scrolled to. */
static void
refill (TareTrendList *self)
{
  guint n_before = self->listed->len, position = choose_trends (self), n = self->listed->len;
  g_autofree const char **blanks = g_new0 (const char *, n + 1);

  for (guint i = 0; n_before + i < n; i++)
    blanks[i] = "";
  self->is_filling = TRUE;
  gtk_string_list_splice (self->items, MIN (n, n_before), n_before - MIN (n, n_before), blanks);
  g_signal_emit_by_name (self, "refilled");
  if (n > 0 && position != gtk_single_selection_get_selected (self->selection))
    {
      gtk_single_selection_set_selected (self->selection, position);
      gtk_widget_activate_action (self->view, "list.scroll-to-item", "u", position);
    }
  self->is_filling = FALSE;
  on_selection_changed (self);
}

static void
fill_row (TareTrendList *self, GtkListItem *item)
{
  guint position = gtk_list_item_get_position (item);

  if (gtk_list_item_get_child (item) != NULL)
    tare_trend_row_show (TARE_TREND_ROW (gtk_list_item_get_child (item)),
                         position < self->listed->len ? self->listed->pdata[position] : NULL);
}

static void
set_up_row (TareTrendList *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (TARE_TYPE_TREND_ROW, NULL));
  g_signal_connect_object (self, "refilled", G_CALLBACK (fill_row), item, G_CONNECT_DEFAULT);
}

static void
leave_search (TareTrendList *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
stop_search (TareTrendList *self)
{
  gtk_editable_set_text (self->search, "");
  leave_search (self);
}

void
tare_trend_list_show (TareTrendList *self, const TareHistory *history)
{
  self->history = history;
  refill (self);
}

const TareTrend *
tare_trend_list_get_selected (TareTrendList *self)
{
  return self->selected;
}

void
tare_trend_list_focus_search (TareTrendList *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

static gboolean
tare_trend_list_grab_focus (GtkWidget *widget)
{
  return gtk_widget_child_focus (TARE_TREND_LIST (widget)->view, GTK_DIR_TAB_FORWARD);
}

static void
tare_trend_list_finalize (GObject *object)
{
  g_ptr_array_unref (TARE_TREND_LIST (object)->listed);
  G_OBJECT_CLASS (tare_trend_list_parent_class)->finalize (object);
}

static void
tare_trend_list_class_init (TareTrendListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tare_trend_list_finalize;
  widget_class->grab_focus = tare_trend_list_grab_focus;
  selected_signal = g_signal_new ("selected", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("refilled", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/trend/trend-list.ui");
  gtk_widget_class_bind_template_child (widget_class, TareTrendList, search);
  gtk_widget_class_bind_template_child (widget_class, TareTrendList, view);
  gtk_widget_class_bind_template_child (widget_class, TareTrendList, selection);
  gtk_widget_class_bind_template_child (widget_class, TareTrendList, items);
  gtk_widget_class_bind_template_child (widget_class, TareTrendList, steady_button);
  gtk_widget_class_bind_template_callback (widget_class, on_selection_changed);
  gtk_widget_class_bind_template_callback (widget_class, refill);
  gtk_widget_class_bind_template_callback (widget_class, set_up_row);
  gtk_widget_class_bind_template_callback (widget_class, fill_row);
  gtk_widget_class_bind_template_callback (widget_class, leave_search);
  gtk_widget_class_bind_template_callback (widget_class, stop_search);
}

static void
tare_trend_list_init (TareTrendList *self)
{
  self->listed = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
