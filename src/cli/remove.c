/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/invocation.h"
#include "cli/storing.h"
#include "store/history.h"

static gboolean
is_same_entry (gconstpointer first, gconstpointer second)
{
  return ((const TareEntry *) first)->id == ((const TareEntry *) second)->id;
}

static gboolean
remove_sets (TareStore *store, char **references, GError **error)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func ((GDestroyNotify) tare_entry_unref);
  g_autofree gint64 *ids = g_new (gint64, g_strv_length (references));

  for (guint i = 0; references[i] != NULL; i++)
    {
      g_autoptr (TareEntry) entry = tare_store_find (store, references[i], error);

      if (entry == NULL)
        return FALSE;
      if (g_ptr_array_find_with_equal_func (entries, entry, is_same_entry, NULL))
        continue;
      ids[entries->len] = entry->id;
      g_ptr_array_add (entries, g_steal_pointer (&entry));
    }
  if (!tare_store_erase (store, ids, entries->len, error))
    return FALSE;

  for (guint i = 0; i < entries->len; i++)
    {
      const TareEntry *entry = g_ptr_array_index (entries, i);
      g_autofree char *set = tare_entry_describe (entry);

      if (entry->is_baseline)
        tare_console_tell (
            _ ("Removed %s. What it succeeded does not return; “tare baseline @NAME” brings back "
               "an earlier baseline."),
            set);
      else
        tare_console_tell (_ ("Removed %s."), set);
    }
  return TRUE;
}

int
tare_command_remove (char **argv)
{
  const TareUsage usage = {
    .parameters = N_ ("@NAME..."),
    .summary = N_ ("Removes stored sets for good."),
    .examples = "  tare remove @before-pooling\n"
                "  tare remove @#12 @#13\n",
    .min_arguments = 1,
    .max_arguments = G_MAXUINT,
  };
  int status;
  g_autoptr (TareInvocation) invocation = tare_invocation_parse (&usage, argv, &status);
  g_autoptr (GError) error = NULL;

  if (invocation == NULL)
    return status;
  return remove_sets (invocation->workspace->store, invocation->arguments, &error)
             ? TARE_EXIT_DONE
             : tare_console_fail (error);
}
