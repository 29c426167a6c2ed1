/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/remote.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"
#include "base/program-path.h"
#include "formats/decode/json.h"
#include "formats/decode/number.h"

#define SERVER_PROGRAM "tare-serve"

static GData *tokens; /* by address; GLib locks it */

char *
tare_remote_find_program (GError **error)
{
  g_autofree char *path = tare_find_helper_program (SERVER_PROGRAM);

  if (g_file_test (path, G_FILE_TEST_IS_EXECUTABLE))
    return g_steal_pointer (&path);
  g_set_error_literal (error, TARE_ERROR, TARE_ERROR_NOT_FOUND,
                       _ ("Serving and reading from a server need the program tare-serve, which this "
                          "installation lacks. Build Tare with -Dfleet=enabled."));
  return NULL;
}

gboolean
tare_remote_is_address (const char *text)
{
  const char *scheme = g_uri_peek_scheme (text);

  return scheme != NULL && g_str_has_prefix (text + strlen (scheme), "://");
}

void
tare_remote_set_token (const char *address, const char *token)
{
  g_datalist_set_data_full (&tokens, address, g_strdup (token), g_free);
}

static gpointer
copy_token (gpointer token, gpointer user_data)
{
  return g_strdup (token);
}

static GSubprocess *
start_fetching (const char *address, const char *const *builds, GError **error)
{
  g_autofree char *program = tare_remote_find_program (error);
  g_autoptr (GPtrArray) argv = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  if (program == NULL)
    return NULL;
  g_ptr_array_add (argv, g_steal_pointer (&program));
  g_ptr_array_add (argv, g_strconcat ("--fetch=", address, NULL));
  for (; builds != NULL && *builds != NULL; builds++)
    g_ptr_array_add (argv, g_strconcat ("--build=", *builds, NULL));

  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autofree char *token = g_datalist_id_dup_data (&tokens, g_quark_from_string (address), copy_token, NULL);

  if (token != NULL)
    g_subprocess_launcher_setenv (launcher, "TARE_READ_TOKEN", token, TRUE);
  return g_subprocess_launcher_spawnv (launcher, (const char *const *) argv->pdata, error);
}

static char *
copy_text (GBytes *bytes)
{
  return g_bytes_get_size (bytes) > 0
             ? g_utf8_make_valid (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes))
             : g_strdup ("");
}

static gboolean
check_address (const char *address, GError **error)
{
  const char *host = strstr (address, "://");

  /* It would show in process lists, titles and reports. */
  if (host == NULL || host[3 + strcspn (host + 3, "@/")] != '@')
    return TRUE;
  g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE,
                       _ ("An address may hold no user name or password. Give those in the environment."));
  return FALSE;
}

static GBytes *
fetch (const char *address, const char *const *builds, GCancellable *cancellable, GError **error)
{
  g_autoptr (GSubprocess) process =
      check_address (address, error) ? start_fetching (address, builds, error) : NULL;
  g_autoptr (GBytes) lines = NULL, complaints = NULL;

  if (process == NULL)
    return NULL;
  if (!g_subprocess_communicate (process, NULL, cancellable, &lines, &complaints, error))
    {
      g_subprocess_force_exit (process);
      return NULL;
    }
  if (g_subprocess_get_successful (process))
    return g_steal_pointer (&lines);

  g_autofree char *text = g_strchomp (copy_text (complaints));
  g_autofree char *name = g_utf8_make_valid (address, -1);
  const char *last_break = strrchr (text, '\n');

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s: %s", name,
               *text == '\0'        ? _ ("The program tare-serve ended without an answer.")
               : last_break != NULL ? last_break + 1
                                    : text);
  return NULL;
}

TareRemoteBuilds *
tare_remote_list_builds (const char *address, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) lines = fetch (address, NULL, cancellable, error);

  if (lines == NULL)
    return NULL;

  g_autofree char *text = copy_text (lines);
  g_autoptr (GError) damage = NULL;
  gboolean is_all;
  g_autoptr (TareJsonDocument) document =
      tare_json_parse_all (text, strlen (text), address, &is_all, &damage);

  if (damage != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&damage));
      return NULL;
    }

  const TareJson *entries = tare_json_document_get_root (document);
  TareRemoteBuilds *builds = g_new (TareRemoteBuilds, 1);
  guint n_builds = 0;

  builds->names = g_new0 (char *, tare_json_get_length (entries) + 1);
  builds->n_runs = g_new0 (gsize, tare_json_get_length (entries));
  TARE_JSON_FOREACH (entry, entries)
    if (tare_json_get_string (entry, "build") != NULL)
      {
        builds->names[n_builds] = g_strdup (tare_json_get_string (entry, "build"));
        builds->n_runs[n_builds++] = tare_number_to_count (tare_json_get_number (entry, "runs"));
      }
  return builds;
}

void
tare_remote_builds_free (TareRemoteBuilds *builds)
{
  g_strfreev (builds->names);
  g_free (builds->n_runs);
  g_free (builds);
}

static gboolean
has_build (const TareReading *reading, const char *build)
{
  for (guint i = 0; reading != NULL && i < reading->sets->len; i++)
    if (g_strcmp0 (tare_reading_get_set (reading, i)->build, build) == 0)
      return TRUE;
  return FALSE;
}

TareReading *
tare_remote_read (const char *address, const char *const *builds, const TareReadContext *context,
                  GError **error)
{
  /* How a project's own files are laid out says nothing about a server's answer. */
  TareReadContext plain = context != NULL ? *context : (TareReadContext){ 0 };
  g_autoptr (GBytes) lines = fetch (address, builds, plain.cancellable, error);
  g_autoptr (TareReading) reading = NULL;

  if (lines == NULL)
    return NULL;
  plain.options = NULL;
  if (g_bytes_get_size (lines) > 0
      && (reading = tare_read_data (g_bytes_get_data (lines, NULL), g_bytes_get_size (lines), address, &plain,
                                    error))
             == NULL)
    return NULL;

  for (; *builds != NULL; builds++)
    if (!has_build (reading, *builds))
      {
        g_set_error (error, TARE_ERROR, TARE_ERROR_NOT_FOUND, _ ("No run of the build “%s” has arrived."),
                     *builds);
        g_prefix_error (error, "%s: ", address);
        return NULL;
      }
  return g_steal_pointer (&reading);
}
