/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/window.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "gui/widgets/font-size.h"
#include "gui/widgets/popovers.h"
#include "gui/widgets/toasts.h"
#include "gui/window/banner.h"
#include "gui/window/empty-state.h"
#include "gui/window/pages.h"
#include "gui/window/side-card.h"
#include "gui/window/window-actions.h"
#include "gui/window/window-size.h"
#include "workspace/session/promoter.h"

/* Below this width, in multiples of the font size, the header bar's buttons show icons in place of words. */
#define COMPACT_BELOW 72

struct _TareWindow
{
  AdwApplicationWindow parent_instance;

  const TareLaunch *launch;
  TareState *state;
  TarePromoter *promoter;
  guint adapt_source;
  gboolean has_results; /* as the pages were made */

  AdwWindowTitle *title;
  GtkWidget *side_title; /* takes its place beside the switcher, where there is room */
  GtkBox *switcher;
  GtkWidget *measure_content;
  GtkWidget *copy_content;
  TareBanner *banner;
  AdwToastOverlay *toasts;
  AdwBin *page; /* its child is made when first needed, so that the first frame comes quickly */
};

G_DEFINE_FINAL_TYPE (TareWindow, tare_window, ADW_TYPE_APPLICATION_WINDOW)

TareState *
tare_window_get_state (TareWindow *self)
{
  return self->state;
}

const TareLaunch *
tare_window_get_launch (TareWindow *self)
{
  return self->launch;
}

char *
tare_window_render (TareWindow *self, const TareReportOptions *options)
{
  return tare_pages_render (TARE_PAGES (adw_bin_get_child (self->page)), options);
}

static void
show_page (TareWindow *self, const TareOutcome *outcome)
{
  GtkWidget *page = adw_bin_get_child (self->page);

  if (TARE_IS_PAGES (page) && self->has_results == (outcome->comparison != NULL))
    return;
  if (self->has_results)
    tare_popovers_release (GTK_WINDOW (self));
  self->has_results = outcome->comparison != NULL;

  /* The old pages take their actions with them, so they go first. */
  adw_bin_set_child (self->page, NULL);
  page = tare_pages_new (self->state, GTK_APPLICATION_WINDOW (self), self->switcher);
  adw_bin_set_child (self->page, page);
  if (self->has_results)
    gtk_widget_grab_focus (page);
}

static char *
describe_watching (const TareRequest *request)
{
  const char *path = tare_request_get_path (request, TARE_SIDE_CANDIDATE);
  const char *address = tare_request_get_address (request, TARE_SIDE_CANDIDATE);

  if (address != NULL)
    return g_strdup_printf (_ ("Watching %s"), address);
  if (path == NULL)
    return g_strdup ("");
  if (request->workspace->is_demo)
    return g_strdup (_ ("Nothing here touches your own results"));

  g_autofree char *name = g_filename_display_basename (path);

  return g_strdup_printf (_ ("Watching %s"), name);
}

static void
on_changed (TareWindow *self)
{
  const TareOutcome *outcome = tare_state_get_outcome (self->state);
  const TareWorkspace *workspace = outcome->request->workspace;
  g_autofree char *watching = describe_watching (outcome->request);
  g_autofree char *root = g_filename_display_name (workspace->root);
  g_autofree char *tooltip = g_strdup_printf (_ ("Project: %s"), root);

  adw_window_title_set_title (self->title, outcome->comparison != NULL || *watching != '\0' ? workspace->name
                                                                                            : _ ("Tare"));
  adw_window_title_set_subtitle (self->title, watching);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), tooltip);
  show_page (self, outcome);
}

/* If the first thing asked for fails, the banner needs a page to stand on. */
static void
on_status_changed (TareWindow *self)
{
  if (adw_bin_get_child (self->page) == NULL && tare_state_get_error (self->state) != NULL)
    adw_bin_set_child (self->page, g_object_new (TARE_TYPE_EMPTY_STATE, NULL));
}

static gboolean
is_on_baseline (TareWindow *self, double x, double y)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  GtkWidget *card = picked != NULL ? gtk_widget_get_ancestor (picked, TARE_TYPE_SIDE_CARD) : NULL;

  return card != NULL && tare_side_card_get_side (TARE_SIDE_CARD (card)) == TARE_SIDE_BASELINE;
}

static gboolean
on_drop (TareWindow *self, const GValue *value, double x, double y)
{
  GSList *files = g_value_get_boxed (value);
  guint n_files = g_slist_length (files);
  const char *first = n_files > 0 ? g_file_peek_path (files->data) : NULL;
  const char *second = n_files > 1 ? g_file_peek_path (files->next->data) : NULL;
  g_autoptr (GError) error = NULL;

  if (n_files == 2 && first != NULL && second != NULL)
    tare_open_sources (self->state, self->launch, first, second);
  else if (n_files == 1 && first != NULL && is_on_baseline (self, x, y))
    tare_open_sources (self->state, self->launch, first, NULL);
  else if (n_files == 1 && first != NULL)
    tare_open_sources (self->state, self->launch, NULL, first);
  else
    {
      g_set_error_literal (&error, TARE_ERROR, TARE_ERROR_USAGE,
                           _ ("Drop one local file or folder, or two to compare them. For several runs, drop "
                              "the folder that holds them."));
      tare_state_report_error (self->state, error);
    }
  return error == NULL;
}

static void
adapt (TareWindow *self, int width)
{
  GtkWidget *contents[] = { self->measure_content, self->copy_content };
  gboolean is_compact = width < COMPACT_BELOW * tare_get_font_size (GTK_WIDGET (self));

  gtk_widget_set_visible (self->side_title,
                          !is_compact && gtk_widget_get_visible (GTK_WIDGET (self->switcher)));
  for (gsize i = 0; i < G_N_ELEMENTS (contents); i++)
    {
      gtk_widget_set_visible (gtk_widget_get_first_child (contents[i]), is_compact);
      gtk_widget_set_visible (gtk_widget_get_last_child (contents[i]), !is_compact);
    }
}

static void
adapt_to_allocation (gpointer data)
{
  TareWindow *self = data;

  self->adapt_source = 0;
  adapt (self, gtk_widget_get_width (GTK_WIDGET (self)));
}

static void
tare_window_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TareWindow *self = TARE_WINDOW (widget);

  GTK_WIDGET_CLASS (tare_window_parent_class)->size_allocate (widget, width, height, baseline);

  /* Widgets must not change their size while they are being placed. */
  if (self->adapt_source == 0)
    self->adapt_source = g_idle_add_once (adapt_to_allocation, self);
}

static gboolean
tare_window_close_request (GtkWindow *window)
{
  tare_window_size_save (window);
  tare_popovers_release (window);
  return GTK_WINDOW_CLASS (tare_window_parent_class)->close_request (window);
}

static void
tare_window_dispose (GObject *object)
{
  TareWindow *self = TARE_WINDOW (object);

  /* The page takes its actions with it, which it must do while the window still has any. */
  if (self->state != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->state, self);
      adw_bin_set_child (self->page, NULL);
    }
  g_clear_handle_id (&self->adapt_source, g_source_remove);
  g_clear_object (&self->promoter);
  g_clear_object (&self->state);

  G_OBJECT_CLASS (tare_window_parent_class)->dispose (object);
}

static void
tare_window_class_init (TareWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tare_window_dispose;
  widget_class->size_allocate = tare_window_size_allocate;
  GTK_WINDOW_CLASS (klass)->close_request = tare_window_close_request;

  /* Unlike the application's shortcuts, these give way to a text field that has the focus. */
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "win.undo", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "win.cancel", NULL);

  g_type_ensure (TARE_TYPE_BANNER);
  g_type_ensure (GDK_TYPE_FILE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/window/window.ui");
  gtk_widget_class_bind_template_child (widget_class, TareWindow, title);
  gtk_widget_class_bind_template_child (widget_class, TareWindow, side_title);
  gtk_widget_class_bind_template_child (widget_class, TareWindow, switcher);
  gtk_widget_class_bind_template_child (widget_class, TareWindow, measure_content);
  gtk_widget_class_bind_template_child (widget_class, TareWindow, copy_content);
  gtk_widget_class_bind_template_child (widget_class, TareWindow, banner);
  gtk_widget_class_bind_template_child (widget_class, TareWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, TareWindow, page);
  gtk_widget_class_bind_template_callback (widget_class, on_drop);
}

static void
tare_window_init (TareWindow *self)
{
  int width;
  int height;

  gtk_widget_init_template (GTK_WIDGET (self));
  tare_window_size_restore (GTK_WINDOW (self));
  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  adapt (self, width);
  g_signal_connect_swapped (self->switcher, "notify::visible", G_CALLBACK (gtk_widget_queue_resize), self);
}

TareWindow *
tare_window_new (GtkApplication *application, const TareLaunch *launch)
{
  TareWindow *self = g_object_new (TARE_TYPE_WINDOW, "application", application, NULL);
  g_autoptr (TareWorkspace) workspace = tare_workspace_new (NULL, launch->store_path);

  self->launch = launch;
  self->state = tare_state_new (workspace);
  self->promoter = tare_promoter_new (self->state, G_ACTION_MAP (self));
  tare_banner_follow (self->banner, self->state);
  tare_window_actions_install (self);
  g_signal_connect_swapped (self->state, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (self->state, "status-changed", G_CALLBACK (on_status_changed), self);
  tare_toasts_follow (self->toasts, self->state, self->promoter);
  return self;
}
