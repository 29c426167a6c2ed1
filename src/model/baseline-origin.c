/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/baseline-origin.h"

TareBaselineOrigin *
tare_baseline_origin_new (void)
{
  return g_atomic_rc_box_new0 (TareBaselineOrigin);
}

TareBaselineOrigin *
tare_baseline_origin_ref (const TareBaselineOrigin *origin)
{
  return origin != NULL ? g_atomic_rc_box_acquire ((TareBaselineOrigin *) origin) : NULL;
}

static void
clear_origin (gpointer data)
{
  TareBaselineOrigin *origin = data;

  g_free (origin->reference);
  g_free (origin->label);
  g_free (origin->branch);
  g_free (origin->commit);
  g_free (origin->machine);
}

void
tare_baseline_origin_unref (TareBaselineOrigin *origin)
{
  g_atomic_rc_box_release_full (origin, clear_origin);
}
