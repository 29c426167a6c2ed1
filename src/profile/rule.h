/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "profile/matching.h"

/* Which functions took longer beyond noise. See docs/explain.md. */

#define TARE_LEAST_PROFILE_PAIRS 5

typedef enum
{
  TARE_PROFILE_TEST_PAIRED,
  TARE_PROFILE_TEST_UNPAIRED,
  TARE_PROFILE_TEST_POOLED, /* too few runs for a t-test */
  TARE_PROFILE_TEST_NONE,   /* the counts are exact */
} TareProfileTest;

typedef enum
{
  TARE_FUNCTION_STEADY,
  TARE_FUNCTION_SLOWER, /* the rule named it */
  TARE_FUNCTION_FASTER, /* it would have, with the sides swapped */
} TareFunctionShift;

/* A function beside another on their stacks, and how much of the other's shift lies there, without a sign. */
typedef struct
{
  const TareFunction *function; /* may be NULL */
  double added;
} TareNeighbor;

/* Amounts are means of a run, in the profiles' unit. */
typedef struct
{
  const TareFunction *function;
  guint32 index; /* of that */
  TareFunctionShift shift;
  double mean[TARE_N_SIDES];
  double added;
  double low, high; /* of that, with 95% confidence; NAN without a t-test */
  double p;         /* that it grew, after Holm's correction; NAN if it was not tested */

  /* Where most of a shift lies; not looked for in a steady function. It has a callee only where it is charged
   * for others' code. */
  TareNeighbor caller, callee;
} TareFunctionChange;

typedef struct
{
  const TareMatchedProfiles *profiles;
  TareProfileTest test;
  const guint8 *is_own;    /* see tare_matched_run_charge() */
  const guint8 *is_wanted; /* for each function; NULL for all */
} TareProfileRule;

/* Returns a TareFunctionChange for each wanted function that is charged with anything: those that are slower
 * first, and then all others, each by the amount added. */
GArray *tare_profile_rule_apply (const TareProfileRule *rule);

/* The same for the sum of all functions, which has none of its own. */
TareFunctionChange tare_profile_rule_judge_total (const TareProfileRule *rule);
