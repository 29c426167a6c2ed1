/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/error.h"
#include "base/natural-order.h"
#include "formats/decode/text-file.h"
#include "formats/decode/text.h"

#define TEXT "name,time (µs)\ncafé €,1\n"

static char *
decode (const void *data, gsize size, GError **error)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (data, (gssize) size, NULL);
  gsize length;

  return tare_read_text (stream, 0, "f", &length, NULL, error);
}

static void
assert_decodes (const void *data, gsize size, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = decode (data, size, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (text, ==, expected);
}

static void
assert_refused (const void *data, gsize size, TareError code)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (decode (data, size, &error));
  g_assert_error (error, TARE_ERROR, (int) code);
}

static void
append_gzip (GByteArray *packed, const void *data, gsize size)
{
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  guint8 output[1000];
  gsize n_read, n_written;

  g_assert_cmpint (g_converter_convert (G_CONVERTER (compressor), data, size, output, sizeof output,
                                        G_CONVERTER_INPUT_AT_END, &n_read, &n_written, NULL),
                   ==, G_CONVERTER_FINISHED);
  g_byte_array_append (packed, output, n_written);
}

static void
test_character_sets (void)
{
  static const char *const cases[][2] = {
    { "UTF-8", TEXT },
    { "UTF-8", "\ufeff" TEXT },
    { "UTF-16LE", "\ufeff" TEXT },
    { "UTF-16BE", "\ufeff" TEXT },
    { "UTF-32LE", "\ufeff" TEXT },
    { "UTF-32BE", "\ufeff" TEXT },
    { "WINDOWS-1252", TEXT },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      gsize size;
      g_autofree char *data = g_convert (cases[i][1], -1, cases[i][0], "UTF-8", NULL, &size, NULL);
      g_autoptr (GByteArray) packed = g_byte_array_new ();

      assert_decodes (data, size, TEXT);
      append_gzip (packed, data, size);
      assert_decodes (packed->data, packed->len, TEXT);
    }
}

static void
test_cleaning (void)
{
  static const char log[] =
      "\x1b[1;32mok\x1b[0m\x1b(B\r\n\xef\xbb\xbf\x1b]8;;link\x1b\\é\x1b]0;title\a\rx\0é\x1b[";

  assert_decodes (log, sizeof log - 1, "ok\né\nx é");
}

static void
test_gzip_members (void)
{
  g_autoptr (GByteArray) packed = g_byte_array_new ();

  append_gzip (packed, "1\n", 2);
  for (gsize size = 2; size < packed->len; size++)
    assert_refused (packed->data, size, TARE_ERROR_DAMAGED);
  append_gzip (packed, "2\n", 2);
  assert_decodes (packed->data, packed->len, "1\n2\n");
}

static void
test_binary (void)
{
  static const char image[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0";
  static const char zeros[10000];

  assert_refused (image, sizeof image, TARE_ERROR_UNRECOGNISED);
  assert_refused (zeros, sizeof zeros, TARE_ERROR_UNRECOGNISED);
  assert_refused ("\xff\xfex\0y", 5, TARE_ERROR_DAMAGED);
  assert_refused ("1\0\n\0"
                  "2\0\n\0"
                  "3\0\n\0",
                  12, TARE_ERROR_UNRECOGNISED);
  assert_refused ("a\x81", 2, TARE_ERROR_UNRECOGNISED);
}

static void
test_natural_order (void)
{
  static const char *const names[] = { "",     "9",    "10",    "a",      "run02",
                                       "run2", "Run3", "run10", "run10a", "run99999999999999999999" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (names); j++)
      g_assert_cmpint (tare_compare_naturally (names[i], names[j]) < 0, ==, i < j);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/encoding/character-sets", test_character_sets);
  g_test_add_func ("/encoding/cleaning", test_cleaning);
  g_test_add_func ("/encoding/gzip-members", test_gzip_members);
  g_test_add_func ("/encoding/binary", test_binary);
  g_test_add_func ("/encoding/natural-order", test_natural_order);
  return g_test_run ();
}
