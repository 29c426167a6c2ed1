/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A rule that may be looked at after every pair. Differences are the natural logarithm of a pair's ratio,
 * turned so that positive is worse, and a @target is ln (1 + T) for the smallest change T that must be found.
 * docs/confirm.md has the formulas and their error rates. */

/* A score that reaches this has had a chance of at most 1 in 200, so both directions together have 1%. */
#define TARE_SEQUENTIAL_LIMIT 200

/* More than this could overflow a score. */
#define TARE_SEQUENTIAL_MOST_PAIRS 1200

/* Evidence that numbers tend to be positive. If each is as likely to be negative as positive, the score ever
 * reaches a limit with a chance of at most 1 over that limit. */
typedef struct
{
  double target;
  double products[3];
} TareScore;

void tare_score_init (TareScore *score, double target);
void tare_score_feed (TareScore *score, double x);
double tare_score_get (const TareScore *score);

typedef enum
{
  TARE_SEQUENTIAL_OPEN,
  TARE_SEQUENTIAL_WORSE,
  TARE_SEQUENTIAL_BETTER,
  TARE_SEQUENTIAL_WITHIN, /* of the target, either way */
} TareSequentialState;

/* The rule for one row. It holds no pointers, so it may be copied. */
typedef struct
{
  TareSequentialState state;
  guint n_pairs; /* that it took; it takes none once it has settled */
  double limit;  /* for @up and @down */
  TareScore up;
  TareScore down;
  TareScore below;
  TareScore above;
} TareSequential;

/* With TARE_SEQUENTIAL_LIMIT times the number of rows as @limit, 1% holds for all of them together. */
void tare_sequential_init (TareSequential *rule, double target, double limit);

/* Takes the difference of the next pair, and returns the state. */
TareSequentialState tare_sequential_feed (TareSequential *rule, double difference);

/* The median of the differences, and an interval of at least 95% that holds wherever measuring stopped. An
 * end is infinite until there are enough pairs to bound it. */
typedef struct
{
  double median;
  double low;
  double high;
} TareSequentialEstimate;

/* @n is at least 1. */
TareSequentialEstimate tare_sequential_estimate (const double *differences, gsize n, double target);
