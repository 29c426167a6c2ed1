/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/invocation.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"
#include "base/spelling.h"
#include "cli/console.h"
#include "cli/output-options.h"
#include "compare/policy/setting-keys.h"

typedef struct
{
  gboolean wants_help;
  char *store_path;
  char *config_path;
  GStrv filters;
  gboolean all_metrics;
  GPtrArray *overrides; /* keys and values in turn, which wait for tare.ini since --config may follow them */
} Flags;

static void
clear_flags (Flags *flags)
{
  g_free (flags->store_path);
  g_free (flags->config_path);
  g_strfreev (flags->filters);
  g_ptr_array_unref (flags->overrides);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Flags, clear_flags)

static gboolean
on_override (const char *option, const char *value, gpointer data, GError **error)
{
  Flags *flags = data;

  g_ptr_array_add (flags->overrides, g_strdup (option + strlen ("--")));
  g_ptr_array_add (flags->overrides, g_strdup (value));
  return TRUE;
}

static void
add_override (GOptionGroup *group, const char *key, const char *argument, const char *help)
{
  const GOptionEntry entries[] = { TARE_CALLBACK_OPTION (key, on_override, help, argument),
                                   G_OPTION_ENTRY_NULL };

  g_option_group_add_entries (group, entries);
}

static GOptionGroup *
create_policy_options (Flags *flags)
{
  GOptionGroup *group = g_option_group_new ("judging", _ ("Choosing and judging:"), "", flags, NULL);
  const GOptionEntry entries[] = {
    { "filter", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags->filters,
      N_ ("Keep only benchmarks that match; may be repeated"), N_ ("GLOB") },
    { "all-metrics", 0, 0, G_OPTION_ARG_NONE, &flags->all_metrics, N_ ("Include extra metrics") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_group_add_entries (group, entries);
  for (const TareSettingKey *key = tare_setting_keys; key->name != NULL; key++)
    if (key->flag.argument != NULL)
      add_override (group, key->name, key->flag.argument, key->flag.help);
  return group;
}

static GOptionGroup *
create_input_options (Flags *flags)
{
  GOptionGroup *group = g_option_group_new ("reading", _ ("Reading files:"), "", flags, NULL);

  for (const TareReadOptionInfo *info = tare_read_options_list (); info->key != NULL; info++)
    add_override (group, info->key, info->argument, info->help);
  return group;
}

static void
add_group (GOptionContext *context, GOptionGroup *group)
{
  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_context_add_group (context, group);
}

static GOptionContext *
create_context (const TareUsage *usage, Flags *flags, TareOutput *output)
{
  GOptionContext *context = g_option_context_new (usage->parameters != NULL ? _ (usage->parameters) : NULL);
  g_autofree char *examples = g_strdup_printf ("%s\n%s", _ ("Examples:"), _ (usage->examples));
  gboolean has_config = (usage->groups & (TARE_OPTIONS_INPUT | TARE_OPTIONS_POLICY)) != 0;
  const GOptionEntry config[] = {
    { "config", 0, 0, G_OPTION_ARG_FILENAME, &flags->config_path,
      N_ ("Read this in place of the project's tare.ini"), N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry common[] = {
    { "store", 0, 0, G_OPTION_ARG_FILENAME, &flags->store_path, N_ ("Keep history in this database"),
      N_ ("FILE") },
    { "help", 'h', 0, G_OPTION_ARG_NONE, &flags->wants_help, N_ ("Show this help") },
    G_OPTION_ENTRY_NULL,
  };

  /* GLib's own --help would hide all groups but one. */
  g_option_context_set_help_enabled (context, FALSE);
  g_option_context_set_summary (context, _ (usage->summary));
  g_option_context_set_description (context, g_strchomp (examples));

  if (usage->entries != NULL)
    g_option_context_add_main_entries (context, usage->entries, GETTEXT_PACKAGE);
  if (has_config)
    g_option_context_add_main_entries (context, config, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, common, GETTEXT_PACKAGE);
  if (output != NULL)
    add_group (context, tare_output_create_options (output, usage->groups));
  if (usage->groups & TARE_OPTIONS_POLICY)
    add_group (context, create_policy_options (flags));
  if (usage->groups & TARE_OPTIONS_INPUT)
    add_group (context, create_input_options (flags));
  return context;
}

/* GLib does not list a context's options, except in its help. */
static char *
suggest_option (GOptionContext *context, const char *typed)
{
  g_autofree char *help = g_option_context_get_help (context, FALSE, NULL);
  g_autofree char *name = g_strndup (typed, strcspn (typed, "="));
  g_auto (GStrv) words = g_strsplit_set (help, " \n=,;.", -1);
  TareNearestWord nearest = { 0 };

  for (char **word = words; *word != NULL; word++)
    if (g_str_has_prefix (*word, "--"))
      tare_nearest_word_offer (&nearest, name, *word);
  return nearest.distance <= TARE_MAX_TYPOS ? g_strdup (nearest.word) : NULL;
}

static gboolean
refuse_unknown_options (GOptionContext *context, char **words, GError **error)
{
  for (; *words != NULL; words++)
    if ((*words)[0] == '-' && (*words)[1] != '\0')
      {
        g_autofree char *suggestion = suggest_option (context, *words);

        if (suggestion != NULL)
          g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("There is no option “%s”. Did you mean “%s”?"),
                       *words, suggestion);
        else
          g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("There is no option “%s”."), *words);
        return FALSE;
      }
  return TRUE;
}

static gboolean
parse_words (TareInvocation *invocation, const TareUsage *usage, GOptionContext *context, char **argv,
             GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (; *argv != NULL && !g_str_equal (*argv, "--"); argv++)
    g_strv_builder_add (builder, *argv);

  g_auto (GStrv) words = g_strv_builder_end (builder);
  char **rest = *argv != NULL ? argv + 1 : argv;

  g_option_context_set_ignore_unknown_options (context, TRUE);
  if (!g_option_context_parse_strv (context, &words, error)
      || !refuse_unknown_options (context, words + 1, error))
    return FALSE;

  g_strv_builder_addv (builder, (const char **) words + 1);
  if (!usage->takes_command)
    g_strv_builder_addv (builder, (const char **) rest);
  else if (*rest != NULL)
    invocation->command = g_strdupv (rest);
  invocation->arguments = g_strv_builder_end (builder);
  invocation->n_arguments = g_strv_length (invocation->arguments);
  return TRUE;
}

static gboolean
check_argument_count (const TareInvocation *invocation, const TareUsage *usage, GError **error)
{
  if (invocation->n_arguments < usage->min_arguments)
    g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("An argument is missing. Usage: %s %s"),
                 g_get_prgname (), _ (usage->parameters));
  else if (invocation->n_arguments > usage->max_arguments)
    g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("“%s” is one argument too many."),
                 invocation->arguments[usage->max_arguments]);
  else
    return TRUE;
  return FALSE;
}

gboolean
tare_invocation_override (const TareInvocation *invocation, const char *key, const char *value,
                          GError **error)
{
  const TareConfig *config = invocation->config;

  if (value == NULL
      || (tare_setting_key_find (key, NULL, NULL) != NULL
              ? tare_policy_override (config->policy, key, value, error)
              : tare_read_options_set (config->read_options, key, value, error)))
    return TRUE;
  g_prefix_error (error, "--%s: ", key);
  return FALSE;
}

void
tare_invocation_choose_rows (const TareInvocation *invocation, GStrv filters, gboolean all_metrics)
{
  for (char **glob = filters; glob != NULL && *glob != NULL; glob++)
    tare_policy_add_filter (invocation->config->policy, *glob);
  tare_policy_set_all_metrics (invocation->config->policy, all_metrics);
}

static gboolean
apply_flags (const TareInvocation *invocation, const Flags *flags, GError **error)
{
  /* --find chooses its method, unless --method does. */
  for (guint i = 0; i < flags->overrides->len; i += 2)
    if (g_str_equal (flags->overrides->pdata[i], "find"))
      tare_invocation_override (invocation, "method", tare_method_to_id (TARE_METHOD_SEQUENTIAL), NULL);
  for (guint i = 0; i < flags->overrides->len; i += 2)
    if (!tare_invocation_override (invocation, flags->overrides->pdata[i], flags->overrides->pdata[i + 1],
                                   error))
      return FALSE;
  tare_invocation_choose_rows (invocation, flags->filters, flags->all_metrics);
  return TRUE;
}

static gboolean
prepare (TareInvocation *invocation, const TareUsage *usage, const Flags *flags, GError **error)
{
  invocation->workspace = tare_workspace_new (NULL, flags->store_path);
  if (usage->groups & (TARE_OPTIONS_INPUT | TARE_OPTIONS_POLICY))
    {
      gboolean is_named = flags->config_path != NULL;

      invocation->config = tare_config_load (
          is_named ? flags->config_path : invocation->workspace->config_path, is_named, error);
      if (invocation->config == NULL || !apply_flags (invocation, flags, error))
        return FALSE;
    }
  return invocation->output == NULL || tare_output_check (invocation->output, error);
}

TareInvocation *
tare_invocation_parse (const TareUsage *usage, char **argv, int *status)
{
  g_autoptr (TareInvocation) invocation = g_new0 (TareInvocation, 1);
  g_auto (Flags) flags = { .overrides = g_ptr_array_new_with_free_func (g_free) };
  g_autoptr (GError) error = NULL;

  if (usage->groups
      & (TARE_OPTIONS_OUTPUT | TARE_OPTIONS_REPORT | TARE_OPTIONS_RANKING | TARE_OPTIONS_HISTORY))
    invocation->output = tare_output_new (argv);

  g_autoptr (GOptionContext) context = create_context (usage, &flags, invocation->output);

  if (!parse_words (invocation, usage, context, argv, &error)
      || (!flags.wants_help && !check_argument_count (invocation, usage, &error)))
    {
      *status = tare_console_fail (error);
      tare_console_tell (_ ("See “%s --help”."), g_get_prgname ());
    }
  else if (flags.wants_help)
    {
      g_autofree char *help = g_option_context_get_help (context, FALSE, NULL);

      *status = tare_console_print (help);
    }
  else if (!prepare (invocation, usage, &flags, &error))
    *status = tare_console_fail (error);
  else
    return g_steal_pointer (&invocation);
  return NULL;
}

void
tare_invocation_free (TareInvocation *invocation)
{
  g_strfreev (invocation->arguments);
  g_strfreev (invocation->command);
  g_clear_pointer (&invocation->workspace, tare_workspace_unref);
  g_clear_pointer (&invocation->config, tare_config_free);
  g_clear_pointer (&invocation->output, tare_output_free);
  g_free (invocation);
}
