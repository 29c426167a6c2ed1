/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "rank/ranking.h"

/* Judges every case of @ranking: values, ratios, Holm's correction, the noise screen and places.
 * docs/rank.md has the rules. */
void tare_ranking_assign_places (TareRanking *ranking, GCancellable *cancellable);
