/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/policy/recall.h"

#include "compare/policy/setting-keys.h"

#define FACT_PREFIX "judged-with-"
#define FACT_METHOD FACT_PREFIX "method"
#define FACT_ROWS "judged-rows"

/* As tare.ini writes it. */
static char *
spell_value (const TareSettingKey *key, const TareSettings *settings)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (key->kind == TARE_SETTING_CHOICE)
    return g_strdup (
        tare_keywords_find (key->choices, (int) tare_setting_key_get_number (key, settings))->id);
  if (key->kind == TARE_SETTING_QUANTITY)
    {
      TareQuantity quantity = G_STRUCT_MEMBER (TareQuantity, settings, key->offset);

      return g_strjoin (" ", g_ascii_formatd (number, sizeof number, "%.15g", quantity.value), quantity.unit,
                        NULL);
    }
  g_ascii_formatd (number, sizeof number, "%.15g", tare_setting_key_get_number (key, settings));
  return g_strconcat (number, key->kind == TARE_SETTING_PERCENT ? "%" : NULL, NULL);
}

void
tare_policy_remember (const TarePolicy *policy, guint n_rows, TareResultSet *set)
{
  static const char *const essential[] = { "method", "find", "max-pairs", NULL };
  g_autofree char *rows = g_strdup_printf ("%u", n_rows);

  for (const TareSettingKey *key = tare_setting_keys; key->name != NULL; key++)
    if (key->flag.argument != NULL
        && (g_strv_contains (essential, key->name) || tare_policy_overrides (policy, key->name)))
      {
        g_autofree char *fact = g_strconcat (FACT_PREFIX, key->name, NULL);
        g_autofree char *value = spell_value (key, tare_policy_get_general (policy));

        tare_environment_set (set->environment, fact, value);
      }
  tare_environment_set (set->environment, FACT_ROWS, rows);
}

static gboolean
are_one_experiment (const TareEnvironment *first, const TareEnvironment *second)
{
  return tare_environment_get (first, FACT_METHOD) != NULL
         && tare_environment_get (second, FACT_METHOD) != NULL
         && g_strcmp0 (tare_environment_get (first, TARE_FACT_SEED),
                       tare_environment_get (second, TARE_FACT_SEED))
                == 0;
}

TarePolicy *
tare_policy_recall (const TarePolicy *policy, const TareResultSet *baseline, const TareResultSet *candidate,
                    guint *n_rows)
{
  const TareEnvironment *facts = candidate->environment;

  *n_rows = 0;
  if (baseline == NULL || !are_one_experiment (baseline->environment, facts))
    return tare_policy_ref (policy);

  TarePolicy *recalled = tare_policy_copy (policy);
  const char *rows = tare_environment_get (facts, FACT_ROWS);
  guint64 number;

  tare_policy_begin_section (recalled, NULL);
  for (const TareSettingKey *key = tare_setting_keys; key->name != NULL; key++)
    {
      g_autofree char *fact = g_strconcat (FACT_PREFIX, key->name, NULL);
      const char *value = tare_environment_get (facts, fact);

      if (key->flag.argument != NULL && value != NULL)
        tare_policy_set (recalled, key->name, value, NULL);
    }
  if (rows != NULL && g_ascii_string_to_unsigned (rows, 10, 0, G_MAXUINT, &number, NULL))
    *n_rows = number;
  return recalled;
}
