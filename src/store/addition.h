/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* What came of giving recordings to a stored set. */
typedef struct
{
  guint n_added;
  guint n_repeated;     /* left out, since the set had them */
  gint64 other_code_id; /* an added recording that measured other code than the set's first; or 0 */
} TareAddition;
