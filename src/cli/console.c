/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/console.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/output-file.h"
#include "base/terminal.h"

#define MAX_COLUMNS 10000

/* It would end the process in place of failing the write. */
static void
ignore_broken_pipes (void)
{
  signal (SIGPIPE, SIG_IGN);
}

void
tare_console_tell (const char *format, ...)
{
  g_autoptr (GString) line = g_string_new (NULL);
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  tare_terminal_append_escaped (line, message, "\n");
  g_string_append_c (line, '\n');
  ignore_broken_pipes ();
  tare_output_descriptor_write (STDERR_FILENO, line->str, line->len);
}

int
tare_console_fail (const GError *error)
{
  tare_console_tell ("tare: %s", error->message);
  return TARE_EXIT_ERROR;
}

gboolean
tare_console_write_bytes (const char *path, const char *contents, gsize length, GError **error)
{
  g_autoptr (GError) failure = NULL;

  ignore_broken_pipes ();
  if (!tare_console_is_output (path))
    tare_output_file_write (path, contents, length, &failure);
  else if (!tare_output_descriptor_write (STDOUT_FILENO, contents, length))
    {
      int code = errno;

      g_set_error (&failure, G_FILE_ERROR, g_file_error_from_errno (code),
                   _ ("Could not write to standard output: %s."), g_strerror (code));
    }

  if (failure == NULL || g_error_matches (failure, G_FILE_ERROR, G_FILE_ERROR_PIPE))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

gboolean
tare_console_write (const char *path, const char *text, GError **error)
{
  return tare_console_write_bytes (path, text, strlen (text), error);
}

int
tare_console_print (const char *text)
{
  g_autoptr (GError) error = NULL;

  return tare_console_write (NULL, text, &error) ? TARE_EXIT_DONE : tare_console_fail (error);
}

gboolean
tare_console_is_output (const char *path)
{
  return path == NULL || g_str_equal (path, "-");
}

gboolean
tare_console_has_variable (const char *name)
{
  const char *value = g_getenv (name);

  return value != NULL && *value != '\0';
}

guint
tare_console_get_width (void)
{
  const char *columns = g_getenv ("COLUMNS");
  struct winsize size;
  guint64 width;

  if (columns != NULL && g_ascii_string_to_unsigned (columns, 10, 1, MAX_COLUMNS, &width, NULL))
    return width;
  return ioctl (STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

gboolean
tare_console_wants_color (void)
{
  return isatty (STDOUT_FILENO) && !tare_console_has_variable ("NO_COLOR")
         && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0;
}

int
tare_console_become (const char *program, const char *const *arguments)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_add (builder, program);
  g_strv_builder_addv (builder, (const char **) arguments);

  g_auto (GStrv) argv = g_strv_builder_end (builder);

  execv (program, argv);

  g_autoptr (GError) error = g_error_new (G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED,
                                          _ ("Could not start “%s”: %s."), program, g_strerror (errno));

  return tare_console_fail (error);
}
