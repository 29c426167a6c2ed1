/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "vcs/checkout.h"

/* These work in the test's home, so they need G_TEST_OPTION_ISOLATE_DIRS. */

/* Runs a script that must succeed, with a git that knows nothing of the user's settings. */
void test_run_shell (const char *script);

/* The same, returning what it printed without surrounding space. */
char *test_read_shell (const char *script);

/* Makes a repository on the branch "main", with a.c and src/b.c committed. */
void test_make_repository (const char *name);

TareCheckout *test_open_checkout (const char *name);
