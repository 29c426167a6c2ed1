/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/scene/palette.h"

#define RGBA(hex, alpha)                                                                                     \
  {                                                                                                          \
    ((hex) >> 16) / 255.f, (((hex) >> 8) & 255) / 255.f, ((hex) &255) / 255.f, alpha                         \
  }
#define RGB(hex) RGBA (hex, 1)
#define LIGHT_VARIANTS                                                                                       \
  {                                                                                                          \
    RGB (0x0072b2), RGB (0xd55e00), RGB (0x009e73), RGB (0x3d3846), RGB (0xcc79a7), RGB (0xe69f00)           \
  }
#define NIGHT_VARIANTS                                                                                       \
  {                                                                                                          \
    RGB (0x56b4e9), RGB (0xf0762b), RGB (0x12b886), RGB (0xf6f5f4), RGB (0xcc79a7), RGB (0xf0e442)           \
  }

static const TarePalette light = {
  .background = RGB (0xffffff),
  .text = RGB (0x2e2e33),
  .dim = RGB (0x6b6a70),
  .grid = RGBA (0x000000, 0.09f),
  .shade = RGBA (0x000000, 0.07f),
  .side = { RGB (0x1c71d8), RGB (0xe66100) },
  .side_text = { RGB (0x1a66c4), RGB (0xc64600) },
  .worse = RGB (0xc01c28),
  .likely_worse = RGB (0x9c6e03),
  .better = RGB (0x1b8553),
  .variant = LIGHT_VARIANTS,
  .line_width = 1.5,
};

static const TarePalette night = {
  .background = RGB (0x242424),
  .text = RGB (0xffffff),
  .dim = RGB (0xb0afb4),
  .grid = RGBA (0xffffff, 0.1f),
  .shade = RGBA (0xffffff, 0.1f),
  .side = { RGB (0x62a0ea), RGB (0xffa348) },
  .side_text = { RGB (0x78aeed), RGB (0xffa348) },
  .worse = RGB (0xff7b63),
  .likely_worse = RGB (0xf8e45c),
  .better = RGB (0x8ff0a4),
  .variant = NIGHT_VARIANTS,
  .line_width = 1.5,
};

static const TarePalette light_contrast = {
  .background = RGB (0xffffff),
  .text = RGB (0x000000),
  .dim = RGB (0x303030),
  .grid = RGBA (0x000000, 0.3f),
  .shade = RGBA (0x000000, 0.18f),
  .side = { RGB (0x1451a0), RGB (0xc64600) },
  .side_text = { RGB (0x1451a0), RGB (0x9c3700) },
  .worse = RGB (0xa51d2d),
  .likely_worse = RGB (0x6f4e00),
  .better = RGB (0x0f6039),
  .variant = LIGHT_VARIANTS,
  .line_width = 2,
};

static const TarePalette night_contrast = {
  .background = RGB (0x1e1e1e),
  .text = RGB (0xffffff),
  .dim = RGB (0xe4e4e4),
  .grid = RGBA (0xffffff, 0.32f),
  .shade = RGBA (0xffffff, 0.22f),
  .side = { RGB (0x99c1f1), RGB (0xffbe6f) },
  .side_text = { RGB (0x99c1f1), RGB (0xffbe6f) },
  .worse = RGB (0xff9c8a),
  .likely_worse = RGB (0xf9f06b),
  .better = RGB (0x8ff0a4),
  .variant = NIGHT_VARIANTS,
  .line_width = 2,
};

const TarePalette *
tare_palette_get (gboolean dark, gboolean high_contrast)
{
  if (high_contrast)
    return dark ? &night_contrast : &light_contrast;
  return dark ? &night : &light;
}

TareColor
tare_palette_get_tone_color (const TarePalette *palette, TareTone tone)
{
  switch (tone)
    {
    case TARE_TONE_RED:
      return palette->worse;
    case TARE_TONE_AMBER:
      return palette->likely_worse;
    case TARE_TONE_GREEN:
      return palette->better;
    case TARE_TONE_GREY:
    case TARE_TONE_PLAIN:
    default:
      return palette->dim;
    }
}
