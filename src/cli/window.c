/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/window.h"

#include <glib/gi18n.h>

#include "base/program-path.h"
#include "cli/console.h"

#define WINDOW_PROGRAM "tare-gui"

static char *
find_window_program (void)
{
  char *beside = tare_find_beside_program (WINDOW_PROGRAM, G_FILE_TEST_IS_EXECUTABLE);

  return beside != NULL ? beside : g_find_program_in_path (WINDOW_PROGRAM);
}

static gboolean
has_display (void)
{
  return tare_console_has_variable ("DISPLAY") || tare_console_has_variable ("WAYLAND_DISPLAY")
         || tare_console_has_variable ("WAYLAND_SOCKET") || tare_console_has_variable ("BROADWAY_DISPLAY");
}

int
tare_window_launch (const char *const *arguments)
{
  g_autofree char *program = find_window_program ();

  if (!has_display ())
    {
      tare_console_tell ("tare: %s", _ ("There is no display to open the window on. For a report in the "
                                        "terminal, use “tare compare” or “tare show”; see “tare --help”."));
      return TARE_EXIT_ERROR;
    }
  if (program == NULL)
    {
      tare_console_tell ("tare: %s",
                         _ ("The window needs the program tare-gui, which is neither beside tare nor "
                            "on PATH. Install it, or use “tare compare”; see “tare --help”."));
      return TARE_EXIT_ERROR;
    }
  return tare_console_become (program, arguments);
}
