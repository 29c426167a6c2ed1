/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/saving.h"

#include "workspace/config/config.h"

/* Settings that are kept outside any project may have no folder yet. Writing reports a failure to make it. */
static void
make_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0777);
}

static void
free_rule (gpointer data)
{
  TareRule *rule = data;

  g_free ((char *) rule->name);
  g_free ((char *) rule->metric);
  g_free ((char *) rule->key);
  g_free ((char *) rule->value);
  g_free (rule);
}

static void
write_rule (TareWork *work)
{
  make_folder (work->text);
  tare_rule_save (work->data, work->text, &work->error);
}

void
tare_state_save_rule (TareState *self, const TareRule *rule, const char *path, TareWorkDone done,
                      gpointer owner)
{
  TareRule *copy = g_new (TareRule, 1);

  *copy = (TareRule){ g_strdup (rule->name), g_strdup (rule->metric), g_strdup (rule->key),
                      g_strdup (rule->value) };
  tare_state_run (self, (TareWork){ write_rule, done, .owner = owner, .text = path, .data = copy,
                                    .free_data = free_rule });
}

static void
write_overrides (TareWork *work)
{
  const TareRequest *request = work->data;

  make_folder (work->text);
  tare_config_save_defaults (work->text, request->overrides, &work->error);
}

void
tare_state_save_overrides (TareState *self, TareWorkDone done, gpointer owner)
{
  TareRequest *request = tare_state_copy_request (self);

  tare_state_run (self, (TareWork){ write_overrides, done, .owner = owner,
                                    .text = tare_request_get_config_path (request), .data = request,
                                    .free_data = (GDestroyNotify) tare_request_free });
}
