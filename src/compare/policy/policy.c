/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare/policy/policy.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/error.h"
#include "compare/policy/glob-index.h"
#include "compare/policy/setting-keys.h"

/* Some settings with values of their own, and the rows that they are for. */
typedef struct
{
  const char *rule; /* NULL for the defaults and the overrides */
  const char *glob; /* what @match was made of */
  GPatternSpec *match;
  GPatternSpec *metric;
  GPtrArray *keys; /* TareSettingKey: those that have a value */
  TareSettings values;
  gboolean sets_threshold;
} Section;

struct TarePolicy
{
  GPtrArray *sections;
  TareGlobIndex *index; /* of the sections */
  Section *overrides;
  GPtrArray *filters; /* GPatternSpec */
  gboolean all_metrics;
  TareSettings general;
  GStringChunk *strings;
};

/* The keys that choose a rule's rows. */
static const char *const selectors[] = { "match", "metric", NULL };

static Section *
section_new (const char *rule)
{
  Section *section = g_new0 (Section, 1);

  section->rule = rule;
  section->glob = "*";
  section->keys = g_ptr_array_new ();
  section->values = *tare_settings_get_defaults ();
  return section;
}

static void
section_free (gpointer data)
{
  Section *section = data;

  g_clear_pointer (&section->match, g_pattern_spec_free);
  g_clear_pointer (&section->metric, g_pattern_spec_free);
  g_ptr_array_unref (section->keys);
  g_free (section);
}

static const char *
keep_string (TarePolicy *policy, const char *text)
{
  return text != NULL ? g_string_chunk_insert_const (policy->strings, text) : NULL;
}

static Section *
section_copy (const Section *section, TarePolicy *owner)
{
  Section *copy = g_memdup2 (section, sizeof *section);
  const char **strings[] = {
    &copy->rule,
    &copy->glob,
    &copy->values.was,
    &copy->values.accept_reason,
    &copy->values.budget.unit,
    &copy->values.min_change.unit,
    &copy->values.min_slot_time.unit,
  };

  for (gsize i = 0; i < G_N_ELEMENTS (strings); i++)
    *strings[i] = keep_string (owner, *strings[i]);
  copy->match = section->match != NULL ? g_pattern_spec_copy (section->match) : NULL;
  copy->metric = section->metric != NULL ? g_pattern_spec_copy (section->metric) : NULL;
  copy->keys = g_ptr_array_copy (section->keys, NULL, NULL);
  return copy;
}

static gboolean
matches_any (GPatternSpec *pattern, const char *const *names)
{
  for (; *names != NULL; names++)
    if (g_pattern_spec_match_string (pattern, *names))
      return TRUE;
  return FALSE;
}

static gboolean
section_matches (const Section *section, const char *const *names, const char *metric)
{
  return (section->match == NULL || matches_any (section->match, names))
         && (section->metric == NULL || g_pattern_spec_match_string (section->metric, metric));
}

/* A threshold that is set stands for the limits of the other methods too. NAN marks those that follow it,
 * until it is known whether a later key or a flag has the last word. */
static void
section_apply (const Section *section, TareSettings *settings)
{
  if (section->sets_threshold)
    {
      settings->has_threshold = TRUE;
      settings->welch_regression = settings->welch_improvement = settings->exact_change = NAN;
      settings->welch_far_end = INFINITY;
    }
  for (guint i = 0; i < section->keys->len; i++)
    tare_setting_key_copy (g_ptr_array_index (section->keys, i), &section->values, settings);
}

/* With @names NULL no rule matches. Returns the last rule that did. */
static const char *
apply_layers (const TarePolicy *policy, const char *const *names, const char *metric, TareSettings *settings)
{
  static const char *const no_names[] = { NULL };
  double *followers[] = { &settings->welch_regression, &settings->welch_improvement,
                          &settings->exact_change };
  g_autoptr (GArray) numbers = tare_glob_index_find (policy->index, names != NULL ? names : no_names);
  const char *rule = NULL;

  *settings = *tare_settings_get_defaults ();
  for (guint i = 0; i < numbers->len; i++)
    {
      const Section *section = g_ptr_array_index (policy->sections, g_array_index (numbers, guint, i));

      if (section->rule != NULL && (names == NULL || !section_matches (section, names, metric)))
        continue;
      section_apply (section, settings);
      rule = section->rule != NULL ? section->rule : rule;
    }
  section_apply (policy->overrides, settings);

  for (gsize i = 0; i < G_N_ELEMENTS (followers); i++)
    if (isnan (*followers[i]))
      *followers[i] = settings->threshold;
  return rule;
}

static void
add_section (TarePolicy *policy, Section *section)
{
  tare_glob_index_add (policy->index, section->glob, policy->sections->len);
  g_ptr_array_add (policy->sections, section);
}

TarePolicy *
tare_policy_new (void)
{
  TarePolicy *policy = g_atomic_rc_box_new0 (TarePolicy);

  policy->sections = g_ptr_array_new_with_free_func (section_free);
  policy->index = tare_glob_index_new ();
  policy->overrides = section_new (NULL);
  policy->filters = g_ptr_array_new_with_free_func ((GDestroyNotify) g_pattern_spec_free);
  policy->general = *tare_settings_get_defaults ();
  policy->strings = g_string_chunk_new (256);
  return policy;
}

TarePolicy *
tare_policy_copy (const TarePolicy *policy)
{
  TarePolicy *copy = tare_policy_new ();

  for (guint i = 0; i < policy->sections->len; i++)
    add_section (copy, section_copy (g_ptr_array_index (policy->sections, i), copy));
  section_free (copy->overrides);
  copy->overrides = section_copy (policy->overrides, copy);
  for (guint i = 0; i < policy->filters->len; i++)
    g_ptr_array_add (copy->filters, g_pattern_spec_copy (g_ptr_array_index (policy->filters, i)));
  copy->all_metrics = policy->all_metrics;
  apply_layers (copy, NULL, NULL, &copy->general);
  return copy;
}

TarePolicy *
tare_policy_ref (const TarePolicy *policy)
{
  return g_atomic_rc_box_acquire ((TarePolicy *) policy);
}

static void
clear_policy (gpointer data)
{
  TarePolicy *policy = data;

  g_ptr_array_unref (policy->sections);
  tare_glob_index_free (policy->index);
  section_free (policy->overrides);
  g_ptr_array_unref (policy->filters);
  g_string_chunk_free (policy->strings);
}

void
tare_policy_unref (TarePolicy *policy)
{
  g_atomic_rc_box_release_full (policy, clear_policy);
}

void
tare_policy_begin_section (TarePolicy *policy, const char *rule_name)
{
  add_section (policy, section_new (keep_string (policy, rule_name)));
}

static gboolean
set_value (TarePolicy *policy, Section *section, const char *name, const char *value, GError **error)
{
  const TareSettingKey *key = tare_setting_key_find (name, section->rule != NULL ? selectors : NULL, error);

  if (key == NULL || !tare_setting_key_parse (key, value, policy->strings, &section->values, error))
    return FALSE;

  if (!g_ptr_array_find (section->keys, key, NULL))
    g_ptr_array_add (section->keys, (gpointer) key);
  section->sets_threshold |= g_str_equal (name, "threshold");
  if (section->rule == NULL)
    apply_layers (policy, NULL, NULL, &policy->general);
  return TRUE;
}

gboolean
tare_policy_set (TarePolicy *policy, const char *key, const char *value, GError **error)
{
  g_return_val_if_fail (policy->sections->len > 0, FALSE);

  Section *section = g_ptr_array_index (policy->sections, policy->sections->len - 1);
  const TareSettingKey *setting = tare_setting_key_find (key, NULL, NULL);
  gboolean is_selector = g_strv_contains (selectors, key);

  if (section->rule == NULL && (is_selector || (setting != NULL && setting->is_for_rules)))
    {
      g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE,
                   _ ("The key “%s” is about particular benchmarks. Move it to a [rule NAME] section."), key);
      return FALSE;
    }
  if (!is_selector)
    return set_value (policy, section, key, value, error);

  GPatternSpec **selector = g_str_equal (key, "match") ? &section->match : &section->metric;

  g_clear_pointer (selector, g_pattern_spec_free);
  *selector = g_pattern_spec_new (value);
  if (selector == &section->match)
    {
      section->glob = keep_string (policy, value);
      tare_glob_index_add (policy->index, value, policy->sections->len - 1);
    }
  return TRUE;
}

gboolean
tare_policy_override (TarePolicy *policy, const char *key, const char *value, GError **error)
{
  return set_value (policy, policy->overrides, key, value, error);
}

gboolean
tare_policy_overrides (const TarePolicy *policy, const char *key)
{
  return g_ptr_array_find (policy->overrides->keys, tare_setting_key_find (key, NULL, NULL), NULL);
}

void
tare_policy_add_filter (TarePolicy *policy, const char *glob)
{
  g_ptr_array_add (policy->filters, g_pattern_spec_new (glob));
}

void
tare_policy_set_all_metrics (TarePolicy *policy, gboolean all_metrics)
{
  policy->all_metrics = all_metrics;
}

const TareSettings *
tare_policy_get_general (const TarePolicy *policy)
{
  return &policy->general;
}

void
tare_policy_resolve (const TarePolicy *policy, const char *const *names, const char *metric,
                     TareSettings *settings, const char **rule)
{
  *rule = apply_layers (policy, names, metric, settings);
}

static gboolean
passes_filters (const TarePolicy *policy, const char *const *names)
{
  for (guint i = 0; i < policy->filters->len; i++)
    if (matches_any (g_ptr_array_index (policy->filters, i), names))
      return TRUE;
  return policy->filters->len == 0;
}

static gboolean
is_named_by_rule (const TarePolicy *policy, const char *const *names, const char *metric)
{
  g_autoptr (GArray) numbers = tare_glob_index_find (policy->index, names);

  for (guint i = 0; i < numbers->len; i++)
    {
      const Section *section = g_ptr_array_index (policy->sections, g_array_index (numbers, guint, i));

      if (section->metric != NULL && section_matches (section, names, metric))
        return TRUE;
    }
  return FALSE;
}

gboolean
tare_policy_selects (const TarePolicy *policy, const char *const *names, const char *metric,
                     gboolean is_extra)
{
  return passes_filters (policy, names)
         && (!is_extra || policy->all_metrics || is_named_by_rule (policy, names, metric));
}

gboolean
tare_series_resolve_settings (const TareSeries *series, const TarePolicy *policy, TareSettings *settings)
{
  const char *names[] = { series->name, series->identity != NULL ? series->identity->plain_name : NULL,
                          series->identity != NULL ? series->identity->other_name : NULL, NULL };
  const char *rule;

  tare_policy_resolve (policy, names, series->metric, settings, &rule);
  return !settings->ignore
         && tare_policy_selects (policy, names, series->metric, (series->flags & TARE_SERIES_EXTRA) != 0);
}
