/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"
#include "support/sets.h"

/* Two sets to fill, and their comparison once made. */
typedef struct
{
  TareResultSet *baseline;
  TareResultSet *candidate;
  TarePolicy *policy;
  TareComparisonContext context;
  TareComparison *comparison;
} TestCase;

TestCase test_case_new (void);
void test_case_clear (TestCase *test);

/* Compares the sets, afresh each time, and returns the first row. */
const TareRow *test_case_judge (TestCase *test);

/* Adds a section of alternating keys and values; @rule is NULL for the defaults. */
void test_case_configure (TestCase *test, const char *rule, ...) G_GNUC_NULL_TERMINATED;

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TestCase, test_case_clear)
