/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A gzipped, little-endian GVariant. */

#include "profile/packing.h"

#include <glib/gi18n.h>

#include "profile/builder.h"

#define VERSION 1
#define LARGEST_SIZE (600 * 1000 * 1000)
#define CHUNK_SIZE 65536

/* Version, format, unit, worth, whether that is estimated, whether it may be cut, start, duration; each
 * function's name, place and author; each stack's depth and count; and the frames. */
#define PACKED_TYPE "(yysdbbdda(ssy)auadau)"

static GVariant *
to_little_endian (GVariant *value)
{
  return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_variant_ref (value) : g_variant_byteswap (value);
}

/* Returns NULL if @bytes do not convert. Takes @converter. */
static GBytes *
convert (GBytes *bytes, gpointer converter)
{
  g_autoptr (GConverter) owned = converter;
  g_autoptr (GInputStream) source = g_memory_input_stream_new_from_bytes (bytes);
  g_autoptr (GInputStream) stream = g_converter_input_stream_new (source, owned);
  g_autoptr (GByteArray) result = g_byte_array_new ();
  guint8 chunk[CHUNK_SIZE];
  gssize n_read;

  while ((n_read = g_input_stream_read (stream, chunk, sizeof chunk, NULL, NULL)) > 0
         && result->len < LARGEST_SIZE)
    g_byte_array_append (result, chunk, n_read);
  return n_read == 0 ? g_byte_array_free_to_bytes (g_steal_pointer (&result)) : NULL;
}

GBytes *
tare_profile_pack (const TareProfile *profile)
{
  guint n_stacks = profile->stacks->len;
  g_autofree guint32 *depths = g_new (guint32, n_stacks);
  g_autofree double *counts = g_new (double, n_stacks);
  g_auto (GVariantBuilder) functions = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ssy)"));

  for (guint i = 0; i < profile->functions->len; i++)
    {
      const TareFunction *function = &g_array_index (profile->functions, TareFunction, i);

      g_variant_builder_add (&functions, "(ssy)", function->name, function->place, function->author);
    }
  for (guint i = 0; i < n_stacks; i++)
    {
      depths[i] = g_array_index (profile->stacks, TareStack, i).depth;
      counts[i] = g_array_index (profile->stacks, TareStack, i).count;
    }

  g_autoptr (GVariant) value = g_variant_ref_sink (g_variant_new (
      "(yysdbbdda(ssy)@au@ad@au)", VERSION, profile->format, profile->unit, profile->worth,
      profile->is_worth_estimated, profile->may_be_cut, profile->start, profile->duration, &functions,
      g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, depths, n_stacks, sizeof *depths),
      g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, counts, n_stacks, sizeof *counts),
      g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, profile->frames->data, profile->frames->len,
                                 sizeof (guint32))));
  g_autoptr (GVariant) portable = to_little_endian (value);
  g_autoptr (GBytes) bytes = g_variant_get_data_as_bytes (portable);

  return convert (bytes, g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1));
}

static gboolean
refuse (const char *source, GError **error)
{
  return tare_fail_at (error, TARE_ERROR_DAMAGED, source, 0,
                       _ ("A profile in it is damaged, or was written by a later version of Tare."));
}

/* The names are tidy already, and a second tidying could change them. */
static void
add_functions (TareProfile *profile, GVariant *functions)
{
  const char *name, *place;
  guint8 author;
  GVariantIter iter;

  g_variant_iter_init (&iter, functions);
  while (profile->functions->len <= TARE_MAX_PROFILE_FUNCTIONS
         && g_variant_iter_next (&iter, "(&s&sy)", &name, &place, &author))
    {
      TareFunction function = { g_string_chunk_insert (profile->strings, name),
                                g_string_chunk_insert_const (profile->strings, place),
                                MIN (author, TARE_AUTHOR_OTHERS) };

      g_array_append_val (profile->functions, function);
    }
}

static gboolean
add_stacks (TareProfileBuilder *builder, GVariant *const *lists, GError **error)
{
  gsize n_stacks, n_counts, n_frames, next = 0;
  const guint32 *depths = g_variant_get_fixed_array (lists[0], &n_stacks, sizeof *depths);
  const double *counts = g_variant_get_fixed_array (lists[1], &n_counts, sizeof *counts);
  const guint32 *frames = g_variant_get_fixed_array (lists[2], &n_frames, sizeof *frames);

  for (gsize i = 0; i < MIN (n_stacks, n_counts); i++)
    {
      for (builder->depth = 0; builder->depth < depths[i]; next++)
        if (next < n_frames && frames[next] < builder->profile->functions->len)
          tare_profile_builder_push (builder, frames[next]);
        else
          return refuse (builder->file, error);
      if (!tare_profile_builder_add (builder, counts[i], 0, error))
        return FALSE;
    }
  return (n_stacks == n_counts && next == n_frames) || refuse (builder->file, error);
}

TareProfile *
tare_profile_unpack (GBytes *bytes, const char *source, GError **error)
{
  g_autoptr (GBytes) inflated = convert (bytes, g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));

  if (inflated == NULL)
    {
      refuse (source, error);
      return NULL;
    }

  g_autoptr (GVariant) portable =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (PACKED_TYPE), inflated, FALSE));
  g_autoptr (GVariant) value = to_little_endian (portable);
  g_autoptr (GVariant) functions = NULL, depths = NULL, counts = NULL, frames = NULL;
  g_auto (TareProfileBuilder) builder = tare_profile_builder_begin (TARE_PROFILE_NONE, source, NULL);
  TareProfile *profile = builder.profile;
  guint8 version, format;
  const char *unit;
  double worth;

  g_variant_get (value, "(yy&sdbbdd@a(ssy)@au@ad@au)", &version, &format, &unit, &worth,
                 &profile->is_worth_estimated, &profile->may_be_cut, &profile->start, &profile->duration,
                 &functions, &depths, &counts, &frames);
  if (version != VERSION || format == TARE_PROFILE_NONE || format >= TARE_N_PROFILE_FORMATS)
    {
      refuse (source, error);
      return NULL;
    }
  profile->format = format;
  tare_profile_builder_set_worth (&builder, worth, unit);
  add_functions (profile, functions);
  return add_stacks (&builder, (GVariant *[]){ depths, counts, frames }, error)
             ? g_steal_pointer (&builder.profile)
             : NULL;
}
