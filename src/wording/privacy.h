/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/row.h"
#include "rank/ranking.h"

/* Returns @text with each home folder that starts a path (/home/ann, /Users/ann, C:\Users\ann, or this user's
 * own) turned into "~", unless @keep_private. Free it. */
char *tare_privacy_filter (const char *text, gboolean keep_private);

/* Returns the name of @row, filtered only where it is a command or a path, since "GET /home/feed/top" is no
 * secret. Free it. */
char *tare_privacy_name_row (const TareRow *row, gboolean keep_private);

/* Whether the names in @ranking are commands or paths, and so are to be filtered. */
gboolean tare_privacy_covers_ranking (const TareRanking *ranking);
