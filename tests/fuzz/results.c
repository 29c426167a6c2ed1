/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Any file, recognised and read as Tare would. The seeds lead to the reader of each format. */

#include "fuzz/target.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (TarePolicy) policy = fuzz_policy_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (TareReading) reading = tare_read_data (data, size, "results.txt", NULL, &error);

  fuzz_follow_reading (reading, error, policy);
  return 0;
}
