/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/unit.h"

/* What the words of a header suggest, beyond the roles of columns.h. Words are split at punctuation and at
 * capitals, so "peakMemory" and "peak_memory" are the same two. */

typedef enum
{
  TARE_TOPIC_UNKNOWN,
  TARE_TOPIC_DECLARED,     /* a parameter, because its header says so: "param_depth" */
  TARE_TOPIC_SETTING,      /* what people vary on purpose: "threads" */
  TARE_TOPIC_AMOUNT,       /* either that or a result: "size" */
  TARE_TOPIC_METRIC,       /* says what the row's value is: "metric_name" */
  TARE_TOPIC_CIRCUMSTANCE, /* may differ from one run to the next: "host" */
  TARE_TOPIC_OUTCOME,      /* a further result, or a remark: "cycles", "note" */
  TARE_TOPIC_COUNTER,      /* numbers the rows: "attempt" */
} TareTopic;

TareTopic tare_header_get_topic (const char *header);

/* Returns the part of a header that names the parameter: "depth" of "param_depth", else all of it. */
const char *tare_header_get_parameter_key (const char *header);

/* The direction of values in @unit under @header, where either implies one. */
TareBetter tare_header_get_better (const char *header, const char *unit);

typedef enum
{
  TARE_STATISTIC_NONE,
  TARE_STATISTIC_CENTRE, /* "mean" */
  TARE_STATISTIC_BOUND,  /* "min", "p95" */
  TARE_STATISTIC_SPREAD, /* "stddev" */
} TareStatisticKind;

/* Which kind of statistic the whole of @text names. */
TareStatisticKind tare_text_get_statistic (const char *text);
