/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/error.h"
#include "formats/read.h"

/* A text and what reading it must give: the outline of test_outline_reading(), or "!" and a part of the error
 * message. @options is NULL or such as "unit=ms column=2". */
typedef struct
{
  const char *name;
  const char *text;
  const char *expected;
  const char *options;
} TestReadCase;

/* Adds a test below @prefix for each case. The file is called "data.txt". */
void test_add_read_cases (const char *prefix, const TestReadCase *cases, gsize n_cases);

/* Reads @text, which must succeed. */
TareReading *test_read_text (const char *text);

/* Sums up a reading, series by series: "build> name:metric unit higher <=budget batch/pair(1 2 -1) (3); ...".
 * What is absent or usual is left out, and "-1" counts the dropped samples. */
char *test_outline_reading (const TareReading *reading);
