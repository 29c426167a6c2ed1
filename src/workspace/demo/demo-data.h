/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The invented results of a small game engine over several versions. Private to the demo. */

enum
{
  TARE_DEMO_BASELINE = 8, /* the versions before it are history */
  TARE_DEMO_CANDIDATE,
};

#define TARE_DEMO_N_NIGHTS 30

const char *tare_demo_get_build (guint version);

/* Each of these returns the content of a file. */

/* The benchmarks, as an exported set. */
char *tare_demo_make_benchmarks (guint version);

/* Run summaries of every scenario on one device. */
char *tare_demo_make_device_runs (guint version);

/* Both sides of the scenario that regresses, as one batch of run summaries. */
char *tare_demo_make_pairs (void);

/* The nightly suite, as an exported set. Nights are counted from 1. */
char *tare_demo_make_night (guint night);
