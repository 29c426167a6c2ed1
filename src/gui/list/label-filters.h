/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "compare/comparison.h"
#include "model/labels.h"

/* A drop-down for each of scenario, device and platform in which the rows differ. It is hidden if there is
 * none, and emits "changed" when another value is chosen. */
#define TARE_TYPE_LABEL_FILTERS (tare_label_filters_get_type ())
G_DECLARE_FINAL_TYPE (TareLabelFilters, tare_label_filters, TARE, LABEL_FILTERS, GtkBox)

/* A choice stays for as long as it is on offer. */
void tare_label_filters_show (TareLabelFilters *self, const TareComparison *comparison);

/* Fills @choices with what they borrow from the widget: NULL for any value. */
void tare_label_filters_get_choices (TareLabelFilters *self, const char *choices[TARE_N_LABELS]);
