/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Returns the nearest folder upward from the absolute @start that holds one of @markers, or NULL. */
char *tare_find_upward (const char *start, const char *const *markers);
