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

guint8 *
tare_functions_flag_matches (const GArray *functions, const char *const *globs)
{
  guint8 *flags = g_new0 (guint8, functions->len + 1);

  for (; *globs != NULL; globs++)
    {
      g_autoptr (GPatternSpec) pattern = g_pattern_spec_new (*globs);

      for (guint i = 0; i < functions->len; i++)
        {
          const TareFunction *function = &g_array_index (functions, TareFunction, i);

          flags[i] |= g_pattern_spec_match_string (pattern, function->name)
                      || (*function->place != '\0' && g_pattern_spec_match_string (pattern, function->place));
        }
    }
  return flags;
}

void
tare_profile_choose_own (TareProfile *profile, const char *const *globs)
{
  g_autofree guint8 *is_own = tare_functions_flag_matches (profile->functions, globs);

  for (guint i = 0; i < profile->functions->len; i++)
    g_array_index (profile->functions, TareFunction, i).author =
        is_own[i] ? TARE_AUTHOR_PROJECT : TARE_AUTHOR_OTHERS;
}
