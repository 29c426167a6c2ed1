/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/storing.h"

#include <glib/gi18n.h>

#include "cli/console.h"
#include "store/history.h"
#include "wording/numbers.h"

char *
tare_entry_describe (const TareEntry *entry)
{
  g_autofree char *series =
      g_strdup_printf (ngettext ("%u series", "%u series", entry->n_series), entry->n_series);
  g_autofree char *runs = tare_format_runs (entry->n_runs);

  if (g_str_equal (entry->reference + 1, entry->label))
    return g_strdup_printf ("%s (%s, %s)", entry->reference, series, runs);
  return g_strdup_printf ("%s (%s, %s, %s)", entry->reference, entry->label, series, runs);
}

char *
tare_stored_set_describe (TareStore *store, gint64 id)
{
  g_autoptr (TareEntry) entry = tare_store_get_entry (store, id, NULL);

  return entry != NULL ? tare_entry_describe (entry) : g_strdup_printf ("@#%" G_GINT64_FORMAT, id);
}

TareSource *
tare_invocation_load_source (const TareInvocation *invocation, const char *text, GError **error)
{
  TareReadContext context = { .options = invocation->config->read_options, .records = TRUE };
  TareSource *source = tare_source_load (invocation->workspace, text, &context, error);

  for (guint i = 0; source != NULL && source->skipped[i] != NULL; i++)
    tare_console_tell ("tare: %s", source->skipped[i]);
  return source;
}
