/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "profile/builder.h"

#include <glib/gi18n.h>

#include "base/hash.h"
#include "formats/decode/limits.h"
#include "profile/symbols.h"

#define LARGEST_COUNT 1e30
#define SMALLEST_WORTH 1e-9

/* Frames of all stacks, distinct or not. Where stacks refer to shared parts, a small file can spell very
 * many.
 */
#define MOST_WORK 400000000

TareProfileBuilder
tare_profile_builder_begin (TareProfileFormat format, const char *file, GCancellable *cancellable)
{
  return (TareProfileBuilder){
    .profile = tare_profile_new (format),
    .file = file,
    .stack = g_new (guint32, TARE_MAX_STACK_DEPTH),
    .cancellable = cancellable,
    .name = g_string_new (NULL),
    .path = g_string_new (NULL),
    .preemption = TARE_NO_INDEX,
  };
}

void
tare_profile_builder_clear (TareProfileBuilder *builder)
{
  g_clear_pointer (&builder->profile, tare_profile_unref);
  g_free (builder->stack);
  tare_hash_index_clear (&builder->spellings);
  tare_hash_index_clear (&builder->functions);
  tare_hash_index_clear (&builder->stacks);
  g_string_free (builder->name, TRUE);
  g_string_free (builder->path, TRUE);
}

static void
assign_valid (GString *text, TareSpelling spelling)
{
  g_string_append_len (g_string_truncate (text, 0), spelling.start,
                       (gssize) MIN (spelling.length, TARE_MAX_NAME_LENGTH));
  if (!g_utf8_validate_len (text->str, text->len, NULL))
    {
      g_autofree char *valid = g_utf8_make_valid (text->str, (gssize) text->len);

      g_string_assign (text, valid);
    }
}

static guint64
hash_function (TareSpelling name, TareSpelling path)
{
  guint64 hash = tare_hash_bytes (0, name.start, name.length);

  return path.length > 0 ? tare_hash_bytes (hash, path.start, path.length) : hash;
}

static guint32
add_function (TareProfileBuilder *builder, TareSpelling name, TareSpelling path)
{
  TareProfile *profile = builder->profile;

  assign_valid (builder->name, name);
  assign_valid (builder->path, path);

  TareFunction function = { .author = tare_symbol_tidy (builder->name, builder->path, profile->format) };
  guint32 *index =
      tare_hash_index_claim (&builder->functions, hash_function (tare_spelling_of (builder->name->str),
                                                                 tare_spelling_of (builder->path->str)));

  if (*index == TARE_NO_INDEX)
    {
      *index = profile->functions->len;
      function.name = g_string_chunk_insert (profile->strings, builder->name->str);
      function.place =
          builder->path->len > 0 ? g_string_chunk_insert_const (profile->strings, builder->path->str) : "";
      g_array_append_val (profile->functions, function);
      if (g_str_equal (function.name, "runtime.asyncPreempt"))
        builder->preemption = *index;
    }
  return *index;
}

guint32
tare_profile_builder_name (TareProfileBuilder *builder, TareSpelling name, TareSpelling path)
{
  /* The next stack is refused, so nothing is made of this answer. */
  if (builder->profile->functions->len > TARE_MAX_PROFILE_FUNCTIONS)
    return 0;

  name.length = MIN (name.length, TARE_MAX_NAME_LENGTH);
  path.length = MIN (path.length, TARE_MAX_NAME_LENGTH);

  guint32 *index = tare_hash_index_claim (&builder->spellings, hash_function (name, path));

  if (*index == TARE_NO_INDEX)
    *index = add_function (builder, name, path);
  return *index;
}

void
tare_profile_builder_reverse (TareProfileBuilder *builder)
{
  for (gsize low = 0, high = MIN (builder->depth, TARE_MAX_STACK_DEPTH); low + 1 < high; low++, high--)
    {
      guint32 function = builder->stack[low];

      builder->stack[low] = builder->stack[high - 1];
      builder->stack[high - 1] = function;
    }
}

static gboolean
check_limits (const TareProfileBuilder *builder, guint line, GError **error)
{
  const TareProfile *profile = builder->profile;
  const struct
  {
    guint64 count;
    int limit;
    const char *message;
  } limits[] = {
    { builder->depth, TARE_MAX_STACK_DEPTH, N_ ("A stack has too many frames.") },
    { profile->functions->len, TARE_MAX_PROFILE_FUNCTIONS, N_ ("It names too many functions.") },
    { profile->stacks->len, TARE_MAX_PROFILE_STACKS, N_ ("It holds too many distinct stacks.") },
    { profile->frames->len, TARE_MAX_PROFILE_FRAMES, N_ ("Its distinct stacks hold too many frames.") },
    { builder->work, MOST_WORK, N_ ("Its samples hold too many frames.") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (limits); i++)
    if (limits[i].count > (guint64) limits[i].limit)
      /* Translators: %s is a sentence such as "It names too many functions." */
      return tare_fail_at (error, TARE_ERROR_LIMIT, builder->file, line,
                           _ ("%s The limit is %d. Profile a smaller run."), gettext (limits[i].message),
                           limits[i].limit);
  return !g_cancellable_set_error_if_cancelled (builder->cancellable, error);
}

static void
count_stack (TareProfileBuilder *builder, double count)
{
  TareProfile *profile = builder->profile;
  gsize depth = builder->depth;

  if (depth == 0)
    builder->stack[depth++] =
        tare_profile_builder_name (builder, tare_spelling_of (NULL), tare_spelling_of (NULL));

  /* Go's scheduler interrupts a function there, and the time is that function's. */
  if (depth > 1 && builder->stack[depth - 1] == builder->preemption)
    depth--;

  guint32 *index =
      tare_hash_index_claim (&builder->stacks, tare_hash_bytes (0, builder->stack, depth * sizeof (guint32)));

  if (*index == TARE_NO_INDEX)
    {
      TareStack stack = { profile->frames->len, depth };

      *index = profile->stacks->len;
      g_array_append_val (profile->stacks, stack);
      g_array_append_vals (profile->frames, builder->stack, depth);
    }
  g_array_index (profile->stacks, TareStack, *index).count += count;
  profile->total += count;
}

gboolean
tare_profile_builder_add (TareProfileBuilder *builder, double count, guint line, GError **error)
{
  if (!(count >= 0 && count <= LARGEST_COUNT))
    return tare_profile_damaged (
        builder, error, line,
        _ ("A sample's count is negative, missing or far too large. Give a profile of "
           "one run, not the difference of two."));
  builder->work += builder->depth;
  if (count > 0 && builder->depth <= TARE_MAX_STACK_DEPTH)
    count_stack (builder, count);
  return check_limits (builder, line, error);
}

void
tare_profile_builder_set_worth (TareProfileBuilder *builder, double worth, const char *unit)
{
  if (!(worth >= SMALLEST_WORTH && worth <= LARGEST_COUNT))
    return;
  g_free (builder->profile->unit);
  builder->profile->unit = g_utf8_make_valid (unit, -1);
  builder->profile->worth = worth;
}

void
tare_profile_builder_divide (TareProfileBuilder *builder, double worth, const char *unit)
{
  TareProfile *profile = builder->profile;

  tare_profile_builder_set_worth (builder, worth, unit);
  for (guint i = 0; i < profile->stacks->len; i++)
    g_array_index (profile->stacks, TareStack, i).count /= profile->worth;
  profile->total /= profile->worth;
}
