/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "rank/ranking.h"
#include "workspace/source.h"

/* Returns the sets to give tare_ranking_new() for @sources (TareSource). Several sources, or the builds of
 * one, are rivals, unless @by names a parameter: then they are runs of one set. @by and @build may be NULL.
 */
GPtrArray *tare_sources_choose_rivals (const GPtrArray *sources, const char *by, const char *build,
                                       GError **error);

/* Returns a source whose builds are the variants of @source by the key @by. */
TareSource *tare_source_split_by (const TareSource *source, const char *by, GError **error);
