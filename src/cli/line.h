/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/plan.h"
#include "store/entry.h"

/* Writing a command @line to paste, from the @words of the one that ran. Each word follows a space, quoted
 * for a shell. */

void tare_line_append_word (GString *line, const char *word);

/* The source that gives a stored set. "@#ID" needs no quotes. */
void tare_line_append_reference (GString *line, const TareEntry *entry);

/* Appends those of @options, and the @flag, that are among @words. Returns where the command starts, at "--".
 */
const char *const *tare_line_append_options (GString *line, const char *const *words,
                                             const char *const *options, const char *flag);

/* Appends @words but for those of @options and the @flag, which may be NULL. The command stays as it is. */
void tare_line_append_all_but (GString *line, const char *const *words, const char *const *options,
                               const char *flag);

/* Returns the options that run the benchmark @name as @plan does, then "--" and the command. That may come
 * from a file, so it is split, to be quoted anew. */
GStrv tare_line_spell_plan (const TarePlan *plan, const char *name);
