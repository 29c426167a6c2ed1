/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>

#include "plot/scene/scene.h"

/* Paints @scene with its top left corner at the origin, on no background. */
void tare_scene_paint (const TareScene *scene, cairo_t *cr);
