/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* So much of a hash is shown. */
#define TARE_SHORT_ID_LENGTH 10

/* The fewest digits to which git abbreviates. */
#define TARE_LEAST_ID_LENGTH 4

/* A result file may state anything as its commit. @commit may be NULL. */
gboolean tare_commit_is_hash (const char *commit);

/* Returns @commit, shortened if it is a hash, or NULL for NULL. Free it. */
char *tare_format_commit (const char *commit);

/* Whether both are known, and name different commits. Either may be abbreviated, or NULL. */
gboolean tare_commits_differ (const char *commit, const char *other);
