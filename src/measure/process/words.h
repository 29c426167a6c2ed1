/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Between a command as it is typed and the words that a program is started with. */

/* With @use_shell these are the words that hand @command to a shell. Otherwise it is split at spaces, minding
 * quotes and expanding nothing; what only a shell could do, such as a pipe, is TARE_ERROR_USAGE. */
GStrv tare_words_split (const char *command, gboolean use_shell, GError **error);

/* Returns the command that splits into @words, with quotes only where they are needed. */
char *tare_words_join (const char *const *words);
