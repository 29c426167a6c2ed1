/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Orders as people do, "run2" before "Run10", and alike in every locale. Only equal texts give 0. */
int tare_compare_naturally (const char *a, const char *b);

/* Sorts an array of strings in that order. */
void tare_sort_naturally (GPtrArray *texts);
