/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/invocation.h"
#include "workspace/stamper.h"

/* The options by which `baseline` and `import` are told where results came from. */

typedef struct
{
  char *commit;
  char *branch;
  char *date;
  char *machine;
} TareClaimOptions;

/* clang-format off */
#define TARE_CLAIM_ENTRIES(options) \
  { "commit", 0, 0, G_OPTION_ARG_FILENAME, &(options).commit, \
    N_ ("The commit that was measured, with nothing uncommitted"), N_ ("REV") }, \
  { "branch", 0, 0, G_OPTION_ARG_FILENAME, &(options).branch, N_ ("The branch that was measured"), N_ ("NAME") }, \
  { "date", 0, 0, G_OPTION_ARG_FILENAME, &(options).date, N_ ("When it was measured, in ISO 8601"), N_ ("DATE") }, \
  { "machine", 0, 0, G_OPTION_ARG_FILENAME, &(options).machine, N_ ("The machine that it ran on"), N_ ("NAME") }
/* clang-format on */

void tare_claim_options_clear (TareClaimOptions *options);

static inline gboolean
tare_claim_options_are_given (const TareClaimOptions *options)
{
  return options->commit != NULL || options->branch != NULL || options->date != NULL
         || options->machine != NULL;
}

/* Returns Unix seconds, or 0 unless @text is a date after 1970. Like dates in result files, a time without a
 * zone is in UTC. */
gint64 tare_parse_date_option (const char *text);

/* It borrows both arguments. */
TareStamper *tare_invocation_create_stamper (const TareInvocation *invocation,
                                             const TareClaimOptions *options, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TareClaimOptions, tare_claim_options_clear)
