/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/pages.h"

#include <glib/gi18n.h>

#include "gui/ranking/ranking-page.h"
#include "gui/trend/trend-page.h"
#include "gui/window/empty-state.h"
#include "gui/window/results-page.h"
#include "workspace/session/retrospect.h"

static void
suggest (TareEmptyState *page, TareState *state)
{
  tare_empty_state_suggest (page, tare_state_get_outcome (state)->request->workspace);
}

static GtkWidget *
new_compare_page (TareState *state, GtkApplicationWindow *window)
{
  if (tare_state_get_comparison (state) != NULL)
    return tare_results_page_new (state, window);

  TareEmptyState *page = g_object_new (TARE_TYPE_EMPTY_STATE, NULL);

  g_signal_connect_object (state, "changed", G_CALLBACK (suggest), page, G_CONNECT_SWAPPED);
  suggest (page, state);
  return GTK_WIDGET (page);
}

static gboolean
has_rivals (const TareOutcome *outcome)
{
  return outcome->comparison != NULL && tare_outcome_has_rivals (outcome);
}

/* The first is always on offer. */
static const struct
{
  const char *id;
  const char *title;
  const char *tooltip;
  GtkWidget *(*create) (TareState *state, GtkApplicationWindow *window);
  gboolean (*is_offered) (const TareOutcome *outcome); /* on another thread; NULL for always */
  char *(*render) (GtkWidget *page,
                   const TareReportOptions *options); /* NULL, or its result, for the comparison */
} kinds[] = {
  { "compare", N_ ("Compare"), N_ ("What got slower or faster"), new_compare_page },
  { "history", N_ ("History"), N_ ("Since when something is slower or faster"), tare_trend_page_new,
    tare_outcome_has_history, tare_trend_page_render },
  { "ranking", N_ ("Ranking"), N_ ("Which of the variants in these results is best"), tare_ranking_page_new,
    has_rivals, tare_ranking_page_render },
};

#define N_KINDS G_N_ELEMENTS (kinds)

struct _TarePages
{
  AdwBin parent_instance;

  TareState *state;
  GActionMap *actions;
  GtkBox *switcher;
  GtkStack *stack;
  GtkWidget *buttons[N_KINDS];
  gboolean is_asked_for[N_KINDS]; /* such a page stays on offer */
  guint current;
  TareWork *offering;
};

G_DEFINE_FINAL_TYPE (TarePages, tare_pages, ADW_TYPE_BIN)

static void
show_page (TarePages *self, guint kind)
{
  GtkWidget *page = gtk_stack_get_child_by_name (self->stack, kinds[kind].id);

  if (page != NULL && kind == self->current)
    return;
  if (page == NULL)
    {
      page = kinds[kind].create (self->state, GTK_APPLICATION_WINDOW (self->actions));
      gtk_stack_add_titled (self->stack, page, kinds[kind].id, _ (kinds[kind].title));
    }
  self->current = kind;
  gtk_stack_set_visible_child (self->stack, page);
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, "page")),
                             g_variant_new_string (kinds[kind].id));
  if (gtk_widget_get_root (page) != NULL)
    gtk_widget_grab_focus (page);
}

static void
change_page (GSimpleAction *action, GVariant *id, gpointer data)
{
  TarePages *self = data;

  for (guint kind = 0; kind < N_KINDS; kind++)
    if (g_str_equal (kinds[kind].id, g_variant_get_string (id, NULL))
        && gtk_widget_get_visible (self->buttons[kind]))
      show_page (self, kind);
}

static void
ask_for_page (GSimpleAction *action, GVariant *id, gpointer data)
{
  TarePages *self = data;

  for (guint kind = 0; kind < N_KINDS; kind++)
    if (g_str_equal (kinds[kind].id, g_variant_get_string (id, NULL)))
      {
        self->is_asked_for[kind] |= !gtk_widget_get_visible (self->buttons[kind]);
        gtk_widget_set_visible (self->buttons[kind], TRUE);
        gtk_widget_set_visible (GTK_WIDGET (self->switcher), TRUE);
        show_page (self, kind);
      }
}

static void
turn_page (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TarePages *self = data;
  guint step = g_str_equal (g_action_get_name (G_ACTION (action)), "next-page") ? 1 : N_KINDS - 1;
  guint kind = (self->current + step) % N_KINDS;

  while (!gtk_widget_get_visible (self->buttons[kind]))
    kind = (kind + step) % N_KINDS;
  show_page (self, kind);
}

static const GActionEntry action_entries[] = {
  { "page", NULL, "s", "'compare'", change_page },
  { "ask-for-page", ask_for_page, "s" },
  { "next-page", turn_page },
  { "previous-page", turn_page },
};

static void
find_offers (TareWork *work)
{
  gboolean *offers = g_new (gboolean, N_KINDS);

  for (guint kind = 0; kind < N_KINDS; kind++)
    offers[kind] = kinds[kind].is_offered == NULL || kinds[kind].is_offered (work->outcome);
  tare_work_return (work, offers, g_free);
}

static void
show_offers (TarePages *self, const gboolean offers[N_KINDS])
{
  guint n_offers = 0;

  for (guint kind = 0; kind < N_KINDS; kind++)
    {
      gtk_widget_set_visible (self->buttons[kind], offers[kind] || self->is_asked_for[kind]);
      n_offers += gtk_widget_get_visible (self->buttons[kind]);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->switcher), n_offers > 1);
  if (!gtk_widget_get_visible (self->buttons[self->current]))
    show_page (self, 0);
}

static void
on_offers_found (gpointer self, TareWork *work)
{
  show_offers (self, work->result);
}

/* The verdict never waits for this. */
static void
update_offers (TarePages *self)
{
  tare_state_run (self->state, (TareWork){ find_offers, on_offers_found, TARE_WORK_ASIDE,
                                           .slot = &self->offering, .owner = self });
}

static gboolean
tare_pages_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (gtk_stack_get_visible_child (TARE_PAGES (widget)->stack));
}

static void
tare_pages_unroot (GtkWidget *widget)
{
  TarePages *self = TARE_PAGES (widget);

  tare_work_cancel (&self->offering);
  g_signal_handlers_disconnect_by_data (self->state, self);
  for (guint kind = 0; kind < N_KINDS; kind++)
    gtk_box_remove (self->switcher, self->buttons[kind]);
  gtk_widget_set_visible (GTK_WIDGET (self->switcher), FALSE);
  for (gsize i = 0; i < G_N_ELEMENTS (action_entries); i++)
    g_action_map_remove_action (self->actions, action_entries[i].name);

  GTK_WIDGET_CLASS (tare_pages_parent_class)->unroot (widget);
}

static void
tare_pages_dispose (GObject *object)
{
  g_clear_object (&TARE_PAGES (object)->state);
  G_OBJECT_CLASS (tare_pages_parent_class)->dispose (object);
}

static void
tare_pages_class_init (TarePagesClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tare_pages_dispose;
  GTK_WIDGET_CLASS (klass)->grab_focus = tare_pages_grab_focus;
  GTK_WIDGET_CLASS (klass)->unroot = tare_pages_unroot;
}

static void
tare_pages_init (TarePages *self)
{
  self->stack = g_object_new (GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->stack));
}

GtkWidget *
tare_pages_new (TareState *state, GtkApplicationWindow *window, GtkBox *switcher)
{
  TarePages *self = g_object_new (TARE_TYPE_PAGES, NULL);
  gboolean offers[N_KINDS];

  self->state = g_object_ref (state);
  self->actions = G_ACTION_MAP (window);
  self->switcher = switcher;
  g_action_map_add_action_entries (self->actions, action_entries, G_N_ELEMENTS (action_entries), self);
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, "ask-for-page")),
                               tare_state_get_comparison (state) != NULL);
  for (guint kind = 0; kind < N_KINDS; kind++)
    {
      offers[kind] = kinds[kind].is_offered == NULL;
      self->buttons[kind] =
          g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ (kinds[kind].title), "tooltip-text",
                        _ (kinds[kind].tooltip), "has-frame", FALSE, "action-target",
                        g_variant_new_string (kinds[kind].id), "action-name", "win.page", NULL);
      gtk_box_append (switcher, self->buttons[kind]);
    }
  show_page (self, 0);
  show_offers (self, offers);
  g_signal_connect_swapped (state, "changed", G_CALLBACK (update_offers), self);
  update_offers (self);
  return GTK_WIDGET (self);
}

char *
tare_pages_render (TarePages *self, const TareReportOptions *options)
{
  char *report = kinds[self->current].render != NULL
                     ? kinds[self->current].render (gtk_stack_get_visible_child (self->stack), options)
                     : NULL;

  return report != NULL ? report : tare_report_render (tare_state_get_comparison (self->state), options);
}

void
tare_pages_show (GtkWidget *widget, const char *id)
{
  gtk_widget_activate_action (widget, "win.page", "s", id);
}
