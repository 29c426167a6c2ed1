/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Adopts the user's locale and finds the message catalogs. Call it first in main(). */
void tare_translation_init (void);
