/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "rank/variants.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "model/parameters.h"
#include "rank/families.h"
#include "rank/keys.h"
#include "rank/names.h"

static TareFamilies *
survey_set (const TareResultSet *set, const char *by, const TarePolicy *policy, GStringChunk *names,
            GError **error)
{
  g_autoptr (GPtrArray) sets = g_ptr_array_new ();

  g_ptr_array_add (sets, (gpointer) set);
  return tare_families_new (sets, (TareRankKeys){ by }, policy, names, error);
}

gboolean
tare_result_set_has_variants (const TareResultSet *set, const TarePolicy *policy)
{
  g_autoptr (GStringChunk) names = g_string_chunk_new (256);
  g_autoptr (TareFamilies) families = survey_set (set, NULL, policy, names, NULL);

  return families != NULL && families->is_evident;
}

static void
add_member (TareResultSet *variant, const TareFamily *family, const TareSeries *series,
            gboolean is_only_family)
{
  g_autoptr (GString) name = g_string_new (NULL);
  const char *size = family->over != NULL ? tare_series_get_parameter (series, family->over) : NULL;
  const char *metric = tare_series_get_shared_metric (series);

  tare_family_append_name (family, series, name);
  tare_append_parameter (name, family->over, size);
  if (tare_result_set_find_series (variant, name->str, metric) != NULL)
    return;

  TareSeries *copy = tare_series_copy (series, series->unit, 1);

  /* Names with nothing in common match as those of two commands do, and "*" would tell the reader less. */
  if (is_only_family && g_str_equal (name->str, "*"))
    {
      copy->flags |= TARE_SERIES_INCIDENTAL_NAME;
      tare_result_set_take_series (variant, copy);
      return;
    }
  g_free (copy->name);
  g_free (copy->metric);
  g_clear_pointer (&copy->identity, tare_identity_unref);
  copy->name = g_strdup (name->str);
  copy->metric = g_strdup (metric);
  copy->identity = tare_family_identify (family, series, name->str);
  tare_identity_set (copy->identity, TARE_PARAMETER_NAME, family->name);
  tare_result_set_take_series (variant, copy);
}

static TareResultSet *
describe_variant (const TareResultSet *set, const char *name)
{
  TareResultSet *variant = tare_result_set_copy_description (set);

  g_free (variant->build);
  variant->build = g_strdup (name);
  tare_result_set_set_label (variant, name);
  return variant;
}

GPtrArray *
tare_result_set_split_by (const TareResultSet *set, const char *by, GError **error)
{
  g_autoptr (GStringChunk) names = g_string_chunk_new (256);
  g_autoptr (TareFamilies) families = survey_set (set, by, NULL, names, error);
  g_autoptr (GPtrArray) variants = tare_result_set_array_new ();
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);

  if (families == NULL)
    return NULL;
  for (guint i = 0; i < families->list->len; i++)
    {
      const TareFamily *family = families->list->pdata[i];

      for (guint k = 0; k < family->members->len; k++)
        {
          const TareMember *member = tare_members_get (family->members, k);

          if (member->variant == NULL)
            continue;
          if (!g_hash_table_contains (by_name, member->variant))
            {
              g_ptr_array_add (variants, describe_variant (set, member->variant));
              g_hash_table_insert (by_name, (gpointer) member->variant, variants->pdata[variants->len - 1]);
            }
          add_member (g_hash_table_lookup (by_name, member->variant), family, member->series,
                      families->list->len == 1);
        }
    }
  if (variants->len > 1)
    return g_steal_pointer (&variants);
  g_set_error (error, TARE_ERROR, TARE_ERROR_NO_RESULTS,
               _ ("No benchmark was measured with two values of “%s”. Choose another key with --by."), by);
  return NULL;
}

char *
tare_case_name_row (const TareContest *contest, const TareCase *subject)
{
  GString *name = g_string_new (contest->name);

  if (contest->over != NULL)
    tare_append_parameter (name, contest->over, subject->label);
  else if (*subject->label != '\0')
    g_string_append_printf (name, "%s%s", name->len > 0 ? "/" : "", subject->label);
  return g_string_free (name, FALSE);
}

GStrv
tare_result_set_list_keys (const TareResultSet *set)
{
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (TareMember));

  for (guint i = 0; i < set->series->len; i++)
    g_array_append_vals (members, &(TareMember){ tare_result_set_get_series (set, i) }, 1);

  g_autoptr (GArray) keys = tare_keys_find_varying (members);
  GStrv names = g_new0 (char *, keys->len + 1);

  for (guint i = 0; i < keys->len; i++)
    names[i] = g_strdup (g_array_index (keys, TareKey, i).name);
  return names;
}
