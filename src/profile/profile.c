/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "profile/profile.h"

#include <math.h>

TareProfile *
tare_profile_new (TareProfileFormat format)
{
  TareProfile *profile = g_atomic_rc_box_new0 (TareProfile);

  profile->format = format;
  profile->unit = g_strdup (TARE_UNIT_SAMPLES);
  profile->worth = 1;
  profile->start = NAN;
  profile->duration = NAN;
  profile->functions = g_array_new (FALSE, FALSE, sizeof (TareFunction));
  profile->stacks = g_array_new (FALSE, FALSE, sizeof (TareStack));
  profile->frames = g_array_new (FALSE, FALSE, sizeof (guint32));
  profile->strings = g_string_chunk_new (4096);
  return profile;
}

TareProfile *
tare_profile_ref (const TareProfile *profile)
{
  return g_atomic_rc_box_acquire ((TareProfile *) profile);
}

static void
clear_profile (gpointer data)
{
  TareProfile *profile = data;

  g_free (profile->unit);
  g_array_unref (profile->functions);
  g_array_unref (profile->stacks);
  g_array_unref (profile->frames);
  g_string_chunk_free (profile->strings);
}

void
tare_profile_unref (TareProfile *profile)
{
  g_atomic_rc_box_release_full (profile, clear_profile);
}

GPtrArray *
tare_profile_list_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) tare_profile_unref);
}
