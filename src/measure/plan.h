/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/options.h"

/* What an experiment is to run, and how. It owns all that it points to; absent strings are NULL. */
typedef struct
{
  char *folder; /* where the commands run */

  /* The sides are one of: @baseline and @candidate; @candidate at the git revision @against and in the
   * working tree; or @candidate twice. Commands are split into words as a shell would, unless @use_shell
   * hands them to one. */
  char *baseline;
  char *candidate;
  char *against;
  gboolean is_self_check;
  gboolean use_shell;

  char *build; /* these two are always run by a shell */
  char *check;

  char *results; /* what each execution writes, "-" for its output; NULL to time the commands instead */
  TareReadOptions *read_options;
  gboolean has_diagnostics;

  guint n_batches;
  guint max_repeats;
  double timeout; /* times are in ns; a timeout of 0 is none */
  double warm_up_time;
  double slot_time;
} TarePlan;

#define TARE_PLAN_MAX_BATCHES 10000

/* Returns a plan with the default protocol and no commands. */
TarePlan *tare_plan_new (const char *folder);
void tare_plan_free (TarePlan *plan);

/* Reads "30", which is seconds, or a time with its unit, such as "20 ms". Fails with TARE_ERROR_USAGE. */
gboolean tare_plan_parse_time (const char *text, double *time, GError **error);

/* The command of the baseline side, which is the candidate's unless the plan has two. */
const char *tare_plan_get_baseline_command (const TarePlan *plan);

gboolean tare_plan_reads_output (const TarePlan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TarePlan, tare_plan_free)
