/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/sqlite/sql.h"

/* Returns the version of the schema, which is 0 for an empty database. Another program's database, or that of
 * a newer Tare, fails the transaction. */
guint tare_schema_check (TareTransaction *transaction);

/* Checks the schema, and lets an older one be read as the present one, without changing the file. Returns
 * FALSE for an empty database. */
gboolean tare_schema_prepare_to_read (TareTransaction *transaction);

/* Fails the transaction if a database that is small enough to check at once has any damaged page. */
void tare_schema_check_pages (TareTransaction *transaction);

/* Brings the schema up to date, within a writing transaction. Returns the version that it had before. */
guint tare_schema_migrate (TareTransaction *transaction);
