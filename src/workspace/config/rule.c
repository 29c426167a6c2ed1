/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/config/rule.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/output-file.h"
#include "formats/decode/problem.h"
#include "workspace/config/config.h"
#include "workspace/config/ini.h"

/* Replaces control characters, and those of @unfit, which are ASCII. */
static char *
replace_unfit (const char *text, const char *unfit, char replacement)
{
  char *result = g_strdelimit (g_strdup (text), unfit, replacement);

  for (char *c = result; *c != '\0'; c++)
    if (g_ascii_iscntrl (*c))
      *c = replacement;
  return result;
}

char *
tare_rule_make_glob (const char *name)
{
  g_autofree char *glob = replace_unfit (name, "*", '?');
  g_autofree char *written = tare_ini_quote (glob);

  return written != NULL ? g_steal_pointer (&glob) : replace_unfit (glob, "\"", '?');
}

/* "rule Sort", then "rule Sort 2". */
static char *
make_title (const TareRule *rule, guint number)
{
  g_autofree char *name = replace_unfit (rule->name, "#;", '_');
  g_autofree char *header =
      number > 1 ? g_strdup_printf ("[rule %s %u]", name, number) : g_strdup_printf ("[rule %s]", name);
  g_auto (TareIniLine) line = tare_ini_line_parse (header);

  /* A name of nothing but space. */
  if (g_str_equal (line.name, "rule"))
    return g_strdup ("rule 1");
  return g_steal_pointer (&line.name);
}

static gboolean
selects (const char *text, const char *title, const char *key, const char *name)
{
  g_autofree char *found = tare_ini_get (text, title, key);
  g_autofree char *glob = name != NULL ? tare_rule_make_glob (name) : NULL;

  return g_strcmp0 (found, glob) == 0;
}

static char *
set_selector (char *text, const char *title, const char *key, const char *name)
{
  g_autofree char *owned = text;
  g_autofree char *glob = tare_rule_make_glob (name);
  g_autofree char *written = tare_ini_quote (glob);

  return tare_ini_set (text, title, key, written);
}

/* Last in the file, where nothing overrides it. */
static char *
append_rule (const TareRule *rule, const char *text, const char *title, const char *value)
{
  g_autofree char *result = set_selector (tare_ini_append_section (text, title), title, "match", rule->name);

  if (rule->metric != NULL)
    result = set_selector (g_steal_pointer (&result), title, "metric", rule->metric);
  return tare_ini_set (result, title, rule->key, value);
}

static gboolean
is_same_number (double a, double b)
{
  return a == b || (isnan (a) && isnan (b));
}

static gboolean
has_same_effect (const TareRule *rule, const TareConfig *config, const char *text)
{
  g_autoptr (TareConfig) other = tare_config_parse (text, strlen (text), "", NULL);
  const char *names[] = { rule->name, NULL };
  const char *metric = rule->metric != NULL ? rule->metric : "";
  const char *last_rule;
  TareSettings a, b;

  if (other == NULL)
    return FALSE;
  tare_policy_resolve (config->policy, names, metric, &a, &last_rule);
  tare_policy_resolve (other->policy, names, metric, &b, &last_rule);
  return a.threshold == b.threshold && a.welch_regression == b.welch_regression
         && a.welch_far_end == b.welch_far_end && a.welch_improvement == b.welch_improvement
         && a.exact_change == b.exact_change && is_same_number (a.accept, b.accept)
         && is_same_number (a.budget.value, b.budget.value) && g_str_equal (a.budget.unit, b.budget.unit)
         && g_strcmp0 (a.accept_reason, b.accept_reason) == 0 && g_strcmp0 (a.was, b.was) == 0;
}

char *
tare_rule_add (const TareRule *rule, const char *text, const char *path, GError **error)
{
  g_autofree char *value = tare_ini_quote (rule->value);
  g_autofree char *title = make_title (rule, 1);
  g_autofree char *edited = NULL;

  if (value == NULL)
    {
      g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE,
                           _ ("tare.ini cannot hold a line break in a value, nor a straight double quote "
                              "together with “#” or “;”."));
      return NULL;
    }
  for (guint number = 2; tare_ini_has_section (text, title); number++)
    {
      if (selects (text, title, "match", rule->name) && selects (text, title, "metric", rule->metric))
        {
          g_free (edited);
          edited = tare_ini_set (text, title, rule->key, value);
        }
      g_free (title);
      title = make_title (rule, number);
    }

  g_autofree char *appended = append_rule (rule, text, title, value);
  g_autoptr (TareConfig) config = tare_config_parse (appended, strlen (appended), path, error);

  if (config == NULL)
    return NULL;
  return edited != NULL && has_same_effect (rule, config, edited) ? g_steal_pointer (&edited)
                                                                  : g_steal_pointer (&appended);
}

static char *
read_text (const char *path, GError **error)
{
  /* Loading says best what is wrong with the file, and stops at its size limit. */
  g_autoptr (TareConfig) config = tare_config_load (path, FALSE, error);
  g_autofree char *text = NULL;
  gsize length;

  if (config == NULL)
    return NULL;
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return g_strdup ("");
  if (!g_file_get_contents (path, &text, &length, error))
    return NULL;
  if (g_utf8_validate_len (text, length, NULL))
    return g_steal_pointer (&text);
  tare_fail_at (error, TARE_ERROR_USAGE, path, 0, "%s",
                _ ("Settings can be saved only into a UTF-8 file. Save it as UTF-8 first."));
  return NULL;
}

gboolean
tare_rule_save (const TareRule *rule, const char *path, GError **error)
{
  g_autofree char *text = read_text (path, error);
  g_autofree char *changed = text != NULL ? tare_rule_add (rule, text, path, error) : NULL;

  return changed != NULL && tare_output_file_write (path, changed, -1, error);
}
