/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Loads the style sheets for the default display, and keeps them in step with the dark and high-contrast
 * settings. Call it once. */
void tare_style_install (void);
