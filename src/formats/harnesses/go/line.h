/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/decode/text.h"

/* The syntax of a result line of Go's benchmark format: "BenchmarkName iterations value unit ...". */

#define TARE_GO_MAX_UNITS 200

typedef struct
{
  double value;
  const char *unit; /* within the line, so not NUL-terminated */
  gsize unit_length;
} TareGoMeasurement;

typedef struct
{
  guint count; /* of the line, which may have more than fit */
  TareGoMeasurement items[TARE_GO_MAX_UNITS];
} TareGoMeasurements;

static inline gboolean
tare_go_is_blank (char c)
{
  return c == ' ' || c == '\t';
}

static inline const char *
tare_go_skip_blanks (const char *text)
{
  while (tare_go_is_blank (*text))
    text++;
  return text;
}

static inline const char *
tare_go_skip_word (const char *text)
{
  while ((guchar) *text > ' ')
    text++;
  return text;
}

/* Whether @text starts with the name of a benchmark, rather than with a word such as "Benchmarking". */
gboolean tare_go_starts_name (const char *text);

/* Parses what follows a name, up to @end, the end of its line. */
gboolean tare_go_parse_result (const char *text, const char *end, TareGoMeasurements *measurements);

/* Parses a line whose start is mixed with the program's output, from the number before "ns/op" on. */
gboolean tare_go_parse_interrupted_result (const TareLines *lines, TareGoMeasurements *measurements);

gboolean tare_go_is_result (const TareLines *lines);

/* Returns what stands before the result lines of @text: nothing if any starts its line, as the format asks,
 * or else the indentation, time or label before the first. Returns NULL if there are no results. */
char *tare_go_find_prefix (const char *text, gsize length);
