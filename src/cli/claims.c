/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli/claims.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"
#include "cli/console.h"
#include "formats/decode/text.h"
#include "store/history.h"

#define MOST_NAMED_FILES 5

void
tare_claim_options_clear (TareClaimOptions *options)
{
  g_free (options->commit);
  g_free (options->branch);
  g_free (options->date);
  g_free (options->machine);
}

gint64
tare_parse_date_option (const char *text)
{
  g_autofree char *whole = g_strconcat (text,
                                        strlen (text) == strlen ("2025-03-14")         ? "T00:00:00"
                                        : strlen (text) == strlen ("2025-03-14 09:30") ? ":00"
                                                                                       : "",
                                        NULL);

  return tare_text_parse_date (whole);
}

static gboolean
parse_date (const char *text, gint64 *date, GError **error)
{
  *date = tare_parse_date_option (text);
  if (*date > 0)
    return TRUE;

  g_autofree char *shown = g_utf8_make_valid (text, -1);

  g_set_error (
      error, TARE_ERROR, TARE_ERROR_USAGE,
      _ ("--date cannot read “%s”. Give a date after 1970, as 2025-03-14 or 2025-03-14T09:30:00+01:00."),
      shown);
  return FALSE;
}

TareStamper *
tare_invocation_create_stamper (const TareInvocation *invocation, const TareClaimOptions *options,
                                GError **error)
{
  TareClaims claims = { options->commit, options->branch, options->machine };

  if (options->date != NULL && !parse_date (options->date, &claims.date, error))
    return NULL;
  return tare_stamper_new (invocation->workspace, invocation->config->not_code, &claims, error);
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
