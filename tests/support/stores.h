/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/entry.h"
#include "store/store.h"

/* These need G_TEST_OPTION_ISOLATE_DIRS, which gives each test an empty home and so a store of its own. */

TareStore *test_open_store (void);

/* Returns a set with one run for each of the space-separated @names. Its samples follow from @level. */
TareResultSet *test_make_set (const char *names, double level);

/* Makes such a set the baseline, and returns its id. */
gint64 test_promote (TareStore *store, const char *names, double level);

/* The baseline for a candidate with those benchmarks, or 0. */
gint64 test_find_baseline (TareStore *store, const char *names);

guint test_count_sets (TareStore *store);
TareEntry *test_get_entry (TareStore *store, gint64 id);

/* Runs SQL on the store's file, as another program would. */
void test_run_sql (TareStore *store, const char *sql);

/* Writes a file below the test's home, creating its folders, and returns its path. */
char *test_write_file (const char *name, const char *content);
