/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "report/synopsis.h"

/* Appends a table for each section in view, within the width of the options and with their columns in line.
 * Returns the number of rows. */
guint tare_text_append_tables (GString *out, const TareSynopsis *synopsis);
