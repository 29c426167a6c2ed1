/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "plot/scene/scene.h"
#include "rank/ranking.h"

/* The plots of a ranking. Their subjects must outlive their scenes. The index of a mark that chooses a cell
 * is its case times the number of variants, plus its variant. */

/* Colour, glyph and dashes each tell variants apart, and no two of the first forty share all three. */
TarePen tare_variant_get_pen (const TarePalette *palette, guint variant);

/* What a table beside the plot has in view. */
typedef struct
{
  guint line; /* a case, which is shaded */
  guint cell; /* is ringed, if there is such a cell */
} TareContestFocus;

/* Every variant over the cases. Without a @focus the plot stands alone, and so has a legend. */
TareScene *tare_contest_lay_out (const TareContest *contest, const TareContestFocus *focus,
                                 const TarePlotStyle *style, double width, double height);

/* The samples of one case, prepared once. */
typedef struct TareCaseSamples TareCaseSamples;

/* Any thread may call this. */
TareCaseSamples *tare_case_samples_new (const TareContest *contest, const TareCase *subject);
void tare_case_samples_free (TareCaseSamples *samples);

/* A lane for each variant, best first, on one axis. */
TareScene *tare_case_lay_out (const TareCaseSamples *samples, const TarePlotStyle *style, double width,
                              double height);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareCaseSamples, tare_case_samples_free)
