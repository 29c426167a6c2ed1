/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/remote.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"
#include "base/program-path.h"
#include "formats/decode/json.h"
#include "formats/decode/number.h"

#define SERVER_PROGRAM "tare-serve"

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
  return g_subprocess_newv ((const char *const *) argv->pdata,
                            G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, error);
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

GStrv
tare_remote_list_builds (const char *address, GArray *n_runs, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) lines = fetch (address, NULL, cancellable, error);

  if (lines == NULL)
    return NULL;

  g_autofree char *text = copy_text (lines);
  g_autoptr (GError) damage = NULL;
  gboolean is_all;
  g_autoptr (TareJsonDocument) document = tare_json_parse_all (text, address, &is_all, &damage);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  if (damage != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&damage));
      return NULL;
    }
  TARE_JSON_FOREACH (build, tare_json_document_get_root (document))
    if (tare_json_get_string (build, "build") != NULL)
      {
        guint64 count = tare_number_to_count (tare_json_get_number (build, "runs"));

        g_strv_builder_add (names, tare_json_get_string (build, "build"));
        if (n_runs != NULL)
          g_array_append_val (n_runs, count);
      }
  return g_strv_builder_end (names);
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
