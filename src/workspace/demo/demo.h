/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "workspace/workspace.h"

/* Writes the demo's synthetic files, always the same, into @folder, which is created if need be: tare.ini,
 * the sources "baseline" and "candidate", "pairs.json", "nightly" and "profiles". A file there with other
 * content is never replaced. */
gboolean tare_demo_write (const char *folder, GError **error);

/* Returns a throw-away project with a store of its own, which holds a baseline and some history.
 * @candidate_path receives the source to open in it. */
TareWorkspace *tare_demo_open (char **candidate_path, GError **error);
