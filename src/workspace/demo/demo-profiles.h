/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Invented profiles of the demo's benchmarks, as folded stacks. */

#define TARE_DEMO_PROFILE_PAIRS 8
#define TARE_DEMO_PROFILE_RATE 4000

/* Returns the folder of one side's, within the demo's @folder. */
char *tare_demo_locate_profiles (const char *folder, gboolean is_candidate);

/* Returns the content of one file. */
char *tare_demo_make_profile (guint pair, gboolean is_candidate);
