/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/sqlite/sql.h"

/* Stores of version 1, in which a set holds its series itself. Each set counts as one recording that has no
 * source. Private to the store. */

/* Shadows the old tables with views of the present shape. They are temporary and end with the transaction, so
 * the file may be read-only. */
void tare_version_1_present (TareTransaction *transaction);

/* Converts the store within a writing transaction. It reads every series for its point, and rewrites none. */
void tare_version_1_migrate (TareTransaction *transaction);
