/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/machine.h"

#include <stdlib.h>
#include <sys/utsname.h>

/* Records the first group of @pattern in the file at @path. */
static void
set_from_file (TareEnvironment *facts, const char *key, const char *path, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *text = NULL;

  if (g_file_get_contents (path, &text, NULL, NULL) && g_utf8_validate (text, -1, NULL)
      && g_regex_match (regex, text, 0, &match))
    {
      g_autofree char *value = g_match_info_fetch (match, 1);

      tare_environment_set (facts, key, value);
    }
}

void
tare_machine_describe (TareEnvironment *facts)
{
  g_autofree char *system = g_get_os_info (G_OS_INFO_KEY_PRETTY_NAME);
  g_autofree char *cores = g_strdup_printf ("%u", g_get_num_processors ());
  struct utsname kernel;

  set_from_file (facts, TARE_FACT_CPU, "/proc/cpuinfo", "^model name\\s*:(.*)");
  tare_environment_set (facts, TARE_FACT_CORES, cores);
  set_from_file (facts, "governor", "/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", "(.+)");
  tare_environment_set (facts, TARE_FACT_OS, system);
  if (uname (&kernel) == 0)
    {
      tare_environment_set (facts, "kernel", kernel.release);
      tare_environment_set (facts, TARE_FACT_ARCHITECTURE, kernel.machine);
      tare_environment_set (facts, TARE_FACT_HOST, kernel.nodename);
    }
}

void
tare_machine_describe_load (TareEnvironment *facts, const char *key)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  double load;

  if (getloadavg (&load, 1) == 1)
    tare_environment_set (facts, key, g_ascii_formatd (text, sizeof text, "%.2f", load));
}
