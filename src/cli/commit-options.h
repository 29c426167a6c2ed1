/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/invocation.h"
#include "measure/plan.h"

/* The options by which `bisect` and `backfill` are told how to build and run each commit. */
typedef struct
{
  TarePlan *plan;
  char *clock;
  char *timeout;
} TareCommitOptions;

/* clang-format off */
#define TARE_COMMIT_ENTRIES(options) \
  { "build", 0, 0, G_OPTION_ARG_FILENAME, &(options).plan->build, \
    N_ ("A shell command that builds each checkout first"), N_ ("CMD") }, \
  { "results", 0, 0, G_OPTION_ARG_FILENAME, &(options).plan->results, \
    N_ ("Read what each execution writes to FILE (- for its output) instead of timing it"), N_ ("FILE") }, \
  { "clock", 0, 0, G_OPTION_ARG_FILENAME, &(options).clock, \
    N_ ("What a timed command is judged by: wall, cpu or instructions (wall)"), N_ ("CLOCK") }, \
  { "shell", 0, 0, G_OPTION_ARG_NONE, &(options).plan->use_shell, \
    N_ ("Start the measured commands through /bin/sh") }, \
  { "timeout", 0, 0, G_OPTION_ARG_FILENAME, &(options).timeout, \
    N_ ("Skip a commit if one execution takes longer (no limit)"), N_ ("TIME") }
/* clang-format on */

/* Completes the plan from the options and the invocation's command. It warns if that leads back into the
 * user's checkout. */
gboolean tare_commit_options_apply (TareCommitOptions *options, const TareInvocation *invocation,
                                    GError **error);
void tare_commit_options_clear (TareCommitOptions *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TareCommitOptions, tare_commit_options_clear)
