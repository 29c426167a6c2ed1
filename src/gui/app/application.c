/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/app/application.h"

#include <glib-unix.h>
#include <glib/gi18n.h>

#include "config.h"
#include "gui/app/about-dialog.h"
#include "gui/app/shortcuts.h"
#include "gui/app/style.h"
#include "gui/window/server-dialog.h"
#include "gui/window/window.h"
#include "workspace/remote.h"

#define EXIT_USAGE 2

struct _TareApplication
{
  AdwApplication parent_instance;

  TareLaunch launch;
  GStrv sources;
  gboolean wants_demo;
  gboolean wants_version;
};

G_DEFINE_FINAL_TYPE (TareApplication, tare_application, ADW_TYPE_APPLICATION)

static TareState *
present_window (TareApplication *self)
{
  TareWindow *window = tare_window_new (GTK_APPLICATION (self), &self->launch);

  gtk_window_present (GTK_WINDOW (window));
  return tare_window_get_state (window);
}

static void
new_window (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TareApplication *self = data;

  tare_open_project (present_window (self), &self->launch, NULL);
}

static void
show_demo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkWindow *window = gtk_application_get_active_window (self);
  TareState *state = TARE_IS_WINDOW (window) ? tare_window_get_state (TARE_WINDOW (window)) : NULL;

  tare_open_demo (state != NULL && tare_state_get_comparison (state) == NULL ? state : present_window (self));
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tare_about_dialog_present (gtk_application_get_active_window (self));
}

/* Closing them, rather than just leaving, lets the windows save their size and clear up. */
static gboolean
close_windows (gpointer self)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (self));

  for (GList *link = windows; link != NULL; link = link->next)
    if (TARE_IS_WINDOW (link->data))
      gtk_window_close (link->data);
  return G_SOURCE_CONTINUE;
}

static void
quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  close_windows (self);
}

static gboolean
is_started_from_desktop (void)
{
  g_autofree char *pid = g_strdup_printf ("%d", getpid ());
  g_autofree char *folder = g_get_current_dir ();

  if (g_strcmp0 (g_getenv ("GIO_LAUNCHED_DESKTOP_FILE_PID"), pid) == 0)
    return TRUE;
  return !isatty (STDERR_FILENO) && (g_str_equal (folder, "/") || g_str_equal (folder, g_get_home_dir ()));
}

static int
tare_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  TareApplication *self = TARE_APPLICATION (application);
  guint n_sources = self->sources != NULL ? g_strv_length (self->sources) : 0;

  if (self->wants_version)
    {
      g_print ("tare-gui %s\n", TARE_VERSION);
      return EXIT_SUCCESS;
    }
  if (n_sources > (self->wants_demo ? 0 : TARE_N_SIDES))
    {
      g_printerr ("%s\n", self->wants_demo
                              ? _ ("The demo takes no sources.")
                              : _ ("Give one source to watch, or two: a baseline and a candidate."));
      return EXIT_USAGE;
    }
  self->launch.is_from_desktop = is_started_from_desktop ();
  return G_APPLICATION_CLASS (tare_application_parent_class)->handle_local_options (application, options);
}

static void
tare_application_startup (GApplication *application)
{
  static const GActionEntry entries[] = {
    { "new-window", new_window },
    { "demo", show_demo },
    { "about", show_about },
    { "quit", quit },
  };

  G_APPLICATION_CLASS (tare_application_parent_class)->startup (application);

  g_action_map_add_action_entries (G_ACTION_MAP (application), entries, G_N_ELEMENTS (entries), application);
  tare_shortcuts_install (GTK_APPLICATION (application));
  tare_style_install ();
  gtk_window_set_default_icon_name (TARE_APP_ID);
  g_unix_signal_add (SIGINT, close_windows, application);
  g_unix_signal_add (SIGTERM, close_windows, application);
}

static void
tare_application_activate (GApplication *application)
{
  TareApplication *self = TARE_APPLICATION (application);
  TareState *state = present_window (self);

  if (self->wants_demo)
    tare_open_demo (state);
  else if (self->sources == NULL)
    tare_open_project (state, &self->launch, NULL);
  else if (self->sources[1] == NULL && tare_remote_is_address (self->sources[0]))
    {
      tare_open_project (state, &self->launch, NULL);
      tare_server_dialog_present (gtk_application_get_active_window (GTK_APPLICATION (self)), state,
                                  self->sources[0]);
    }
  else if (self->sources[1] == NULL)
    tare_open_sources (state, &self->launch, NULL, self->sources[0]);
  else
    tare_open_sources (state, &self->launch, self->sources[0], self->sources[1]);
}

static void
tare_application_finalize (GObject *object)
{
  TareApplication *self = TARE_APPLICATION (object);

  g_free (self->launch.store_path);
  g_free (self->launch.config_path);
  g_strfreev (self->sources);

  G_OBJECT_CLASS (tare_application_parent_class)->finalize (object);
}

static void
tare_application_class_init (TareApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tare_application_finalize;
  application_class->handle_local_options = tare_application_handle_local_options;
  application_class->startup = tare_application_startup;
  application_class->activate = tare_application_activate;
}

static void
tare_application_init (TareApplication *self)
{
  const GOptionEntry entries[] = {
    { "demo", 0, 0, G_OPTION_ARG_NONE, &self->wants_demo,
      N_ ("Show synthetic results, apart from your own") },
    { "store", 0, 0, G_OPTION_ARG_FILENAME, &self->launch.store_path, N_ ("Keep the history in FILE"),
      N_ ("FILE") },
    { "config", 0, 0, G_OPTION_ARG_FILENAME, &self->launch.config_path,
      N_ ("Read FILE in place of the project’s tare.ini"), N_ ("FILE") },
    { "version", 0, 0, G_OPTION_ARG_NONE, &self->wants_version, N_ ("Print the version") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->sources, NULL,
      N_ ("[[BASELINE] CANDIDATE]") },
    G_OPTION_ENTRY_NULL,
  };

  g_application_add_main_option_entries (G_APPLICATION (self), entries);
  g_application_set_option_context_summary (
      G_APPLICATION (self),
      _ ("Shows benchmark results, watches them for changes, and compares them with a baseline.\n"
         "Each side is a file, a folder of runs, or @NAME for a stored set.\n"
         "\n"
         "Examples:\n"
         "  tare-gui results.json\n"
         "  tare-gui before.json after.json"));
}

TareApplication *
tare_application_new (void)
{
  return g_object_new (TARE_TYPE_APPLICATION, "application-id", TARE_APP_ID, "flags",
                       G_APPLICATION_NON_UNIQUE, NULL);
}
