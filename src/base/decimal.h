/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A double holds every whole number up to this. */
#define TARE_LARGEST_EXACT_INTEGER 0x1p53

/* Appends a finite @value for machines: in no locale, in digits that read back as the same double, and
 * without needless ones. */
void tare_decimal_append (GString *out, double value);
