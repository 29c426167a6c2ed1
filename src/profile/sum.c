/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "profile/sum.h"

#include "base/hash.h"
#include "profile/builder.h"

/* Returns the index in @sum of each function of @part. Their names are tidy already. */
static guint32 *
adopt_functions (TareProfile *sum, TareHashIndex *known, const TareProfile *part)
{
  guint32 *indexes = g_new (guint32, part->functions->len);

  for (guint i = 0; i < part->functions->len; i++)
    {
      TareFunction function = g_array_index (part->functions, TareFunction, i);
      guint32 *index =
          tare_hash_index_claim (known, tare_hash_text (tare_hash_text (0, function.name), function.place));

      if (*index == TARE_NO_INDEX)
        {
          *index = sum->functions->len;
          function.name = g_string_chunk_insert (sum->strings, function.name);
          function.place = g_string_chunk_insert_const (sum->strings, function.place);
          g_array_append_val (sum->functions, function);
        }
      indexes[i] = *index;
    }
  return indexes;
}

TareProfile *
tare_profiles_sum (const GPtrArray *profiles, const char *source, GError **error)
{
  const TareProfile *first = g_ptr_array_index (profiles, 0);
  g_auto (TareProfileBuilder) builder = tare_profile_builder_begin (first->format, source, NULL);
  g_auto (TareHashIndex) known = { 0 };

  tare_profile_builder_set_worth (&builder, first->worth, first->unit);
  for (guint i = 0; i < profiles->len; i++)
    {
      const TareProfile *part = g_ptr_array_index (profiles, i);
      g_autofree guint32 *indexes = adopt_functions (builder.profile, &known, part);

      for (guint j = 0; j < part->stacks->len; j++)
        {
          const TareStack *stack = &g_array_index (part->stacks, TareStack, j);

          for (builder.depth = 0; builder.depth < stack->depth;)
            tare_profile_builder_push (&builder,
                                       indexes[tare_profile_get_frames (part, stack)[builder.depth]]);
          if (!tare_profile_builder_add (&builder, stack->count, 0, error))
            return NULL;
        }
    }
  return g_steal_pointer (&builder.profile);
}
