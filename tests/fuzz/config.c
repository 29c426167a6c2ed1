/* SPDX-License-Identifier: GPL-3.0-or-later */

/* tare.ini, and then reading and comparing under whatever it says. */

#include "workspace/config/config.h"
#include "fuzz/target.h"

static GString *
make_table (void)
{
  GString *table = g_string_new ("name,build,batch,pair,value,unit\n");

  for (int i = 0; i < 80; i++)
    g_string_append_printf (table, "sort,%s,%d,%d,%d.5,ms\n", i % 2 ? "new" : "old", i / 8, i / 2,
                            100 + i % 2 * 9 + i * 7 % 5);
  return g_string_append (
      table, "load,old,,,3,MB\nload,old,,,4,MB\nload,new,,,5,MB\nload,new,,,7,MB\ngone,old,,,0,\n");
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TareConfig) config = tare_config_parse ((const char *) data, size, "tare.ini", &error);

  g_assert_true ((config == NULL) != (error == NULL));
  if (config == NULL)
    return 0;
  g_assert_true (tare_policy_override (config->policy, "resamples", "100", NULL));

  g_autoptr (GString) table = make_table ();
  g_autoptr (TareReading) reading = tare_read_data (
      table->str, table->len, "results.csv", &(TareReadContext){ .options = config->read_options }, &error);

  fuzz_follow_reading (reading, error, config->policy);
  return 0;
}
