/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "measure/process/process.h"

/* Running the git program in a @folder. Its own complaint is left in the @process that it is run with. */

/* The words of a command that runs no hook and leaves the user's index alone. */
#define TARE_GIT(...)                                                                                        \
  ((const char *const[]){ "git", "--no-optional-locks", "-c", "core.hooksPath=/dev/null", __VA_ARGS__, NULL })

/* Leaves what git printed in @process. */
gboolean tare_git_run (const char *const *words, const char *folder, TareProcess *process,
                       GCancellable *cancellable, GError **error);

/* Returns what git printed, without the last newline. */
char *tare_git_ask (const char *const *words, const char *folder, TareProcess *process,
                    GCancellable *cancellable, GError **error);

/* Puts @message, which it takes, in place of git's exit status, and returns FALSE. Failing to run git at all
 * says enough. */
gboolean tare_git_explain_refusal (const TareProcess *process, GError **error, char *message);

/* Returns the full name of the commit that @revision means. The optional @spelling receives it as it was
 * given, or with the remote that has it: "origin/main". */
char *tare_git_find_commit (const char *revision, const char *folder, TareProcess *process, char **spelling,
                            GError **error);
