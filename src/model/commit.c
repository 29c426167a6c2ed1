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

gboolean
tare_commits_differ (const char *commit, const char *other)
{
  return commit != NULL && other != NULL && !g_str_has_prefix (commit, other)
         && !g_str_has_prefix (other, commit);
}
