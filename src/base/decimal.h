/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Appends a finite @value for machines: in no locale, in digits that read back as the same double, and
 * without needless ones. */
void tare_decimal_append (GString *out, double value);
