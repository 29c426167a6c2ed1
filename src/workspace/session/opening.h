/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "workspace/session/state.h"

/* Ways into a project and its results. What these need from the disk is fetched on a thread. */

/* How the program was started. It lasts as long as the windows do. */
typedef struct
{
  char *store_path;  /* NULL for the user's store */
  char *config_path; /* NULL for each project's own tare.ini */

  /* The working folder then says nothing, so the project is looked for around the file that is opened. */
  gboolean is_from_desktop;
} TareLaunch;

/* Opens one SOURCE or two. With a NULL for one side, that side stays as it is. Unity's results take the
 * window to their project, however it was started. */
void tare_open_sources (TareState *state, const TareLaunch *launch, const char *baseline,
                        const char *candidate);

/* Opens the project around @folder as it was left. NULL stands for the project that the program was started
 * in, or from the desktop for the one used last. */
void tare_open_project (TareState *state, const TareLaunch *launch, const char *folder);

/* Goes on watching the same path, as the results of the project around @folder from now on. */
void tare_change_project (TareState *state, const TareLaunch *launch, const char *folder);

void tare_open_demo (TareState *state);
