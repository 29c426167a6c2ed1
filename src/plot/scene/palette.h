/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "wording/certainty.h"

typedef struct
{
  float red;
  float green;
  float blue;
  float alpha;
} TareColor;

typedef struct
{
  TareColor background; /* of exported images, and behind labels */
  TareColor text;
  TareColor dim;   /* lesser text, neutral marks and changes that are only possible */
  TareColor grid;  /* lines that guide the eye */
  TareColor shade; /* threshold bands and alternate runs */
  TareColor side[TARE_N_SIDES];
  TareColor side_text[TARE_N_SIDES]; /* the same hues, with the contrast that text needs */
  TareColor worse;
  TareColor likely_worse;
  TareColor better;
  TareColor variant[6]; /* after Okabe and Ito, whose hues stay apart for colour-blind readers */
  double line_width;
} TarePalette;

const TarePalette *tare_palette_get (gboolean dark, gboolean high_contrast);

TareColor tare_palette_get_tone_color (const TarePalette *palette, TareTone tone);

static inline TareColor
tare_color_fade (TareColor color, double opacity)
{
  color.alpha *= (float) opacity;
  return color;
}
