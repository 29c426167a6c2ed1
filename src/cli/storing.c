/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/storing.h"

#include <glib/gi18n.h>

#include "cli/console.h"
#include "store/history.h"
#include "store/lookup.h"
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

void
tare_source_tell_left_out (const TareSource *source, TareStore *store)
{
  guint n;

  if (source->is_newest_baseline
      && tare_store_count_left_out (store, tare_reading_get_set (source->reading, 0), &n, NULL) && n > 0)
    tare_console_tell (ngettext ("@baseline is the set stored last. It lacks %u benchmark of its suite that "
                                 "has an older baseline; @baselines has them all.",
                                 "@baseline is the set stored last. It lacks %u benchmarks of its suite that "
                                 "have older baselines; @baselines has them all.",
                                 n),
                       n);
}

TareSource *
tare_invocation_load_source (const TareInvocation *invocation, const char *text, const char *build,
                             GError **error)
{
  TareReadContext context = { .options = invocation->config->read_options,
                              .records = TRUE,
                              .builds = { build } };
  TareSource *source = tare_source_load (invocation->workspace, text, &context, error);

  for (guint i = 0; source != NULL && source->skipped[i] != NULL; i++)
    tare_console_tell ("tare: %s", source->skipped[i]);
  if (source != NULL)
    tare_source_tell_left_out (source, invocation->workspace->store);
  return source;
}
