/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/commit.h"

#include <string.h>

gboolean
tare_commit_is_hash (const char *commit)
{
  return commit != NULL && commit[strspn (commit, "0123456789abcdefABCDEF")] == '\0';
}

char *
tare_format_commit (const char *commit)
{
  return tare_commit_is_hash (commit) ? g_strndup (commit, TARE_SHORT_ID_LENGTH) : g_strdup (commit);
}
