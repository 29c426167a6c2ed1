/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/row.h"

/* Fills in row->calibrated from the raw slots of a paired row, and notes where a logged figure disagrees. */
void tare_calibrated_method_apply (TareRow *row);
