/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/environment.h"

/* Lookup is linear, and a log can look like any number of "key: value" lines. */
#define MAX_FACTS 200

static void
clear_fact (gpointer data)
{
  TareFact *fact = data;

  g_free (fact->key);
  g_free (fact->value);
}

TareEnvironment *
tare_environment_new (void)
{
  TareEnvironment *environment = g_new (TareEnvironment, 1);

  environment->facts = g_array_new (FALSE, FALSE, sizeof (TareFact));
  g_array_set_clear_func (environment->facts, clear_fact);
  return environment;
}

void
tare_environment_free (TareEnvironment *environment)
{
  g_array_unref (environment->facts);
  g_free (environment);
}

static TareFact *
find_fact (const TareEnvironment *environment, const char *key)
{
  for (guint i = 0; i < environment->facts->len; i++)
    if (g_str_equal (g_array_index (environment->facts, TareFact, i).key, key))
      return &g_array_index (environment->facts, TareFact, i);
  return NULL;
}

void
tare_environment_set (TareEnvironment *environment, const char *key, const char *value)
{
  if (value == NULL)
    return;

  g_autofree char *stripped = g_strstrip (g_strdup (value));
  TareFact *known = find_fact (environment, key);

  if (*stripped == '\0' || g_ascii_strcasecmp (stripped, "unknown") == 0)
    return;

  if (known != NULL)
    {
      g_free (known->value);
      known->value = g_steal_pointer (&stripped);
    }
  else if (environment->facts->len < MAX_FACTS)
    {
      TareFact fact = { g_strdup (key), g_steal_pointer (&stripped) };

      g_array_append_val (environment->facts, fact);
    }
}

const char *
tare_environment_get (const TareEnvironment *environment, const char *key)
{
  const TareFact *fact = find_fact (environment, key);

  return fact != NULL ? fact->value : NULL;
}

void
tare_environment_complete (TareEnvironment *environment, const TareEnvironment *other)
{
  for (guint i = 0; i < other->facts->len; i++)
    {
      const TareFact *fact = &g_array_index (other->facts, TareFact, i);

      if (find_fact (environment, fact->key) == NULL)
        tare_environment_set (environment, fact->key, fact->value);
    }
}

gboolean
tare_fact_affects_results (const char *key)
{
  static const char *const keys[] = {
    TARE_FACT_CPU,
    TARE_FACT_CORES,
    TARE_FACT_GPU,
    TARE_FACT_DEVICE,
    TARE_FACT_OS,
    TARE_FACT_ARCHITECTURE,
    TARE_FACT_RUNTIME,
    TARE_FACT_BUILD_TYPE,
    TARE_FACT_BACKEND,
    TARE_FACT_PLATFORM,
    NULL,
  };

  return g_strv_contains (keys, key);
}

gboolean
tare_fact_is_private (const char *key)
{
  static const char *const keys[] = { TARE_FACT_HOST, TARE_FACT_EXECUTABLE, TARE_FACT_COMMAND_LINE, NULL };

  return g_strv_contains (keys, key);
}
