/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each reader in turn, as with --input-format: on input that its recognition would have kept from it. */

#include "formats/format.h"
#include "fuzz/target.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (TarePolicy) policy = fuzz_policy_new ();

  for (const TareFormat *const *format = tare_formats_list (); *format != NULL; format++)
    {
      g_autoptr (TareReadOptions) options = tare_read_options_new ();
      g_autoptr (GError) error = NULL;

      g_assert_true (tare_read_options_set (options, "input-format", (*format)->id, NULL));

      g_autoptr (TareReading) reading =
          tare_read_data (data, size, "results.txt", &(TareReadContext){ .options = options }, &error);

      fuzz_follow_reading (reading, error, policy);
    }
  return 0;
}
