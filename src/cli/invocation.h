/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/output.h"
#include "workspace/config/config.h"
#include "workspace/workspace.h"

/* A word further than this from every known one gets no suggestion. */
#define TARE_MAX_TYPOS 2

/* An entry whose value reaches a GOptionArgFunc as it was typed, whatever the locale. */
#define TARE_CALLBACK_OPTION(name, callback, help, argument)                                                 \
  {                                                                                                          \
    name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, callback, help, argument                         \
  }

/* The options that commands share. Every command takes --help and --store. */
typedef enum
{
  TARE_OPTIONS_INPUT = 1 << 0,   /* --config, and how to read files */
  TARE_OPTIONS_POLICY = 1 << 1,  /* --config, and how to choose and judge rows */
  TARE_OPTIONS_OUTPUT = 1 << 2,  /* the report, plots, publishing and --fail-on */
  TARE_OPTIONS_REPORT = 1 << 3,  /* in place of those, for a report that is no comparison */
  TARE_OPTIONS_RANKING = 1 << 4, /* or for a ranking */
  TARE_OPTIONS_HISTORY = 1 << 5, /* or for a history */
} TareOptionGroups;

/* How a command is used. Mark its texts with N_(). */
typedef struct
{
  const char *parameters; /* "[BASELINE] CANDIDATE"; may be NULL */
  const char *summary;
  const char *examples; /* lines that start with two spaces */
  guint min_arguments;
  guint max_arguments;
  gboolean takes_command; /* what follows "--" is a command to run rather than more arguments */
  TareOptionGroups groups;

  /* The command's own options, or NULL. G_OPTION_ARG_FILENAME suits any text, since it converts nothing. */
  const GOptionEntry *entries;
} TareUsage;

/* A parsed command line. It owns all that it points to. */
typedef struct
{
  GStrv arguments;
  guint n_arguments;
  GStrv command; /* NULL unless the usage takes a command and one follows "--" */
  TareWorkspace *workspace;
  TareConfig *config; /* tare.ini with the flags applied; NULL without the input and policy options */
  TareOutput *output; /* NULL without the output or report options */
} TareInvocation;

/* Parses a command's @argv, whose first element is its name. After --help, or after printing what is wrong,
 * it returns NULL and sets @status to the exit status. */
TareInvocation *tare_invocation_parse (const TareUsage *usage, char **argv, int *status);
void tare_invocation_free (TareInvocation *invocation);

/* These apply flags to the config, for a command that takes only some of the policy's. The flag is named like
 * its @key. A NULL @value or @filters changes nothing. */
gboolean tare_invocation_override (const TareInvocation *invocation, const char *key, const char *value,
                                   GError **error);
void tare_invocation_choose_rows (const TareInvocation *invocation, GStrv filters, gboolean all_metrics);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareInvocation, tare_invocation_free)
