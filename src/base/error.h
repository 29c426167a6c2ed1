/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define TARE_ERROR (tare_error_quark ())

/* Messages are whole, translated sentences that name the file, the place, the cause and the mend. */
typedef enum
{
  TARE_ERROR_UNRECOGNISED, /* not a result file at all: a folder skips it */
  TARE_ERROR_NO_RESULTS,   /* a known look-alike that holds no results: a folder skips it */
  TARE_ERROR_DAMAGED,      /* a result file that is truncated or malformed */
  TARE_ERROR_AMBIGUOUS,    /* readable in more than one way; the message names the option that settles it */
  TARE_ERROR_LIMIT,        /* beyond one of the stated limits */
  TARE_ERROR_CONFLICT,     /* contradicts data already seen */
  TARE_ERROR_NOT_FOUND,    /* no such stored set, build or baseline */
  TARE_ERROR_DISJOINT,     /* two sets have nothing in common */
  TARE_ERROR_USAGE,        /* a bad option or setting */
  TARE_ERROR_STORE,        /* the database cannot be read or written */
  TARE_ERROR_COMMAND,      /* a measured command failed or timed out */
  TARE_ERROR_NO_PROFILER,  /* the one that was chosen is missing or refused */
} TareError;

GQuark tare_error_quark (void);
