/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "stopwatch/lap.h"

/* A program to run, with no input and no terminal, in a process group of its own. It borrows its strings. */
typedef struct
{
  const char *title; /* what errors call it */
  const char *const *words;
  const char *folder;
  const char *side; /* the value of TARE_SIDE in its environment, or NULL */
  guint n_repeats;  /* at least 1 */
  double timeout;   /* for each execution, in ns; 0 for none */
  gboolean keeps_output;
  gboolean finds_processor;
  gboolean is_watched; /* for idle and parallel time */
  const char *stamp;   /* a file to touch once it has ended, even if Tare has been killed by then; or NULL */
} TareCommand;

/* What came of running a command. */
typedef struct
{
  GArray *laps;    /* TareLap, one for each execution */
  GString *output; /* its standard output, if the command keeps it */
  GString *tail;   /* the end of all that it wrote */
} TareProcess;

TareProcess *tare_process_new (void);
void tare_process_free (TareProcess *process);

/* Runs @command to its end, replacing what @process held. Unless every execution exits with status 0, this
 * fails with TARE_ERROR_COMMAND or G_IO_ERROR_CANCELLED. Nothing of its process group is left running. */
gboolean tare_process_run (TareProcess *process, const TareCommand *command, GCancellable *cancellable,
                           GError **error);

/* Runs several commands at once on one core, each as tare_process_run() does with its own of @processes. The
 * first to fail ends the others, and @culprit receives its index. */
gboolean tare_processes_run_at_once (TareProcess *const *processes, const TareCommand *commands,
                                     guint n_commands, guint *culprit, GCancellable *cancellable,
                                     GError **error);

/* Whether it failed because the program, or one that its shell was to start, does not exist. */
gboolean tare_process_lacked_program (const TareProcess *process);

/* For a command whose output has no bearing on any error that may follow. */
void tare_process_forget_tail (TareProcess *process);

/* The wall time of all executions, in ns. */
double tare_process_get_duration (const TareProcess *process);

/* Returns the last lines that were written, as UTF-8 without terminal colours; NULL if there are none. */
char *tare_process_copy_last_lines (const TareProcess *process);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareProcess, tare_process_free)
