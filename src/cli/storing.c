/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/storing.h"

#include <glib/gi18n.h>

#include "cli/console.h"
#include "store/history.h"
#include "store/lookup.h"
#include "wording/numbers.h"

#define MOST_NAMED_FILES 5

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

  return entry != NULL ? tare_entry_describe (entry) : g_strdup_printf (TARE_ID_REFERENCE_FORMAT, id);
}

void
tare_source_tell_skipped (const TareSource *source)
{
  for (guint i = 0; source != NULL && source->skipped[i] != NULL; i++)
    tare_console_tell ("tare: %s", source->skipped[i]);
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

  tare_source_tell_skipped (source);
  if (source != NULL)
    tare_source_tell_left_out (source, invocation->workspace->store);
  return source;
}

static char *
join_files (const char *const *paths, guint n_paths)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (n_paths, MOST_NAMED_FILES); i++)
    {
      g_autofree char *name = g_path_is_absolute (paths[i]) ? g_filename_display_basename (paths[i])
                                                            : g_filename_display_name (paths[i]);

      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", name);
    }
  if (n_paths > MOST_NAMED_FILES)
    g_string_append_printf (text, " (+%u)", n_paths - MOST_NAMED_FILES);
  return g_string_free (text, FALSE);
}

void
tare_stamper_tell_outdated (const TareStamper *stamper)
{
  const GPtrArray *paths = tare_stamper_get_outdated (stamper);
  g_autofree char *files = join_files ((const char *const *) paths->pdata, paths->len);

  if (paths->len > 0)
    tare_console_tell (ngettext ("%s is older than the code that is checked out, so the checkout cannot say "
                                 "which commit it measured. You can, with --commit.",
                                 "%s are older than the code that is checked out, so the checkout cannot say "
                                 "which commit they measured. You can, with --commit.",
                                 paths->len),
                       files);
}

static GStrv
list_differences (TareStamper *stamper, TareStore *store, const TareEntry *entry, gint64 recording_id)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_new ();

  g_ptr_array_add (entries, (gpointer) entry);

  g_autoptr (GPtrArray) lists = tare_store_list_recordings (store, entries, NULL);
  const GPtrArray *recordings = lists != NULL ? g_ptr_array_index (lists, 0) : NULL;

  for (guint i = 0; recordings != NULL && i < recordings->len; i++)
    if (((TareRecording *) g_ptr_array_index (recordings, i))->stored_id == recording_id)
      return tare_stamper_list_differences (stamper, g_ptr_array_index (recordings, 0),
                                            g_ptr_array_index (recordings, i));
  return NULL;
}

void
tare_addition_tell (const TareAddition *addition, TareStamper *stamper, TareStore *store, gint64 set_id)
{
  if (addition->n_added > 0 && addition->n_repeated > 0)
    tare_console_tell (ngettext ("%u result was left out, since it repeats another.",
                                 "%u results were left out, since they repeat others.", addition->n_repeated),
                       addition->n_repeated);

  g_autoptr (TareEntry) entry =
      addition->other_code_id != 0 ? tare_store_get_entry (store, set_id, NULL) : NULL;

  if (entry == NULL)
    return;

  g_auto (GStrv) paths = list_differences (stamper, store, entry, addition->other_code_id);
  g_autofree char *files = paths != NULL && *paths != NULL
                               ? join_files ((const char *const *) paths, g_strv_length (paths))
                               : NULL;

  if (files != NULL)
    /* Translators: the first is a stored set, and the second a list of files. */
    tare_console_tell (
        _ ("Warning: the added runs measured other code than the first of %s. It differs in: %s."),
        entry->reference, files);
  else
    tare_console_tell (
        _ ("Warning: the added runs measured another commit or other code than the first of %s."),
        entry->reference);
}
