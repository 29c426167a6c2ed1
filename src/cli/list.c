/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/join.h"
#include "base/json-output.h"
#include "base/terminal.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/invocation.h"
#include "cli/list-projects.h"
#include "measure/process/words.h"
#include "model/commit.h"
#include "model/recording.h"
#include "store/history.h"
#include "wording/set.h"

#define COLUMN_GAP "  "
#define LEAST_LAST_WIDTH 20

enum
{
  COLUMN_SET,
  COLUMN_ROLE,
  COLUMN_STORED,
  COLUMN_SERIES,
  COLUMN_RUNS,
  COLUMN_SOURCE,
  N_COLUMNS,
};

static const char *
describe_role (const TareEntry *entry)
{
  if (entry->was_baseline)
    return entry->is_baseline ? _ ("baseline") : _ ("past baseline");
  if (entry->kind == TARE_ENTRY_MEASURED)
    return _ ("measured");
  return entry->kind == TARE_ENTRY_WATCHED ? _ ("watched") : _ ("imported");
}

/* What the recordings of a set have in common, and where they differ. It owns nothing. */
typedef struct
{
  guint n_commits;
  gboolean is_dirty;
  const char *machine; /* NULL unless all have the same */
} Overview;

static Overview
survey (const GPtrArray *recordings)
{
  g_autoptr (GHashTable) commits = g_hash_table_new (g_str_hash, g_str_equal);
  Overview overview = { 0 };

  for (guint i = 0; i < recordings->len; i++)
    {
      const TareRecording *recording = g_ptr_array_index (recordings, i);

      overview.n_commits += recording->commit != NULL && g_hash_table_add (commits, recording->commit);
      overview.is_dirty |= recording->tree == TARE_TREE_DIRTY;
      overview.machine =
          i == 0 || g_strcmp0 (overview.machine, recording->machine) == 0 ? recording->machine : NULL;
    }
  return overview;
}

/* The day of measuring, where the day of storing does not imply it. */
static char *
describe_date (const TareEntry *entry)
{
  g_autoptr (GDateTime) date = g_date_time_new_from_unix_utc (entry->date);

  if (date == NULL || entry->date == 0
      || ABS (entry->stored_at - entry->date) < G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND)
    return NULL;

  g_autofree char *day = g_date_time_format (date, "%Y-%m-%d");

  /* Translators: a date. */
  return g_strdup_printf (_ ("measured %s"), day);
}

static char *
describe_source (const TareEntry *entry, const GPtrArray *recordings)
{
  Overview overview = survey (recordings);
  g_autofree char *commits =
      g_strdup_printf (ngettext ("%u commit", "%u commits", overview.n_commits), overview.n_commits);
  g_autofree char *date = describe_date (entry);
  g_autofree char *file = entry->origin != NULL ? g_filename_display_basename (entry->origin) : NULL;
  g_autofree char *commit = tare_format_commit (entry->commit);
  const char *title = g_str_equal (entry->reference + 1, entry->label) ? file : entry->label;
  const char *parts[] = {
    g_strcmp0 (title, commit) != 0 ? title : NULL,
    entry->branch,
    overview.n_commits > 1 ? commits : commit,
    overview.is_dirty ? _ ("uncommitted edits") : NULL,
    overview.machine != NULL && !tare_machine_is_key (overview.machine) ? overview.machine : NULL,
    date,
    entry->is_synthetic ? _ ("synthetic data") : NULL,
  };

  return tare_join_array (TARE_PART_SEPARATOR, parts, G_N_ELEMENTS (parts));
}

/* As it has to be typed into a shell. */
static char *
quote_reference (const TareEntry *entry)
{
  g_autofree char *name = entry->reference[1] == '#'
                              ? g_strdup (entry->reference + 1)
                              : tare_words_join ((const char *const[]){ entry->reference + 1, NULL });

  return g_strconcat ("@", name, NULL);
}

static void
add_cells (GPtrArray *cells, const TareEntry *entry, const GPtrArray *recordings)
{
  char *texts[N_COLUMNS] = {
    [COLUMN_SET] = quote_reference (entry),
    [COLUMN_ROLE] = g_strdup (describe_role (entry)),
    [COLUMN_STORED] = tare_format_local_time (entry->stored_at, "%Y-%m-%d %H:%M"),
    [COLUMN_SERIES] = g_strdup_printf ("%u", entry->n_series),
    [COLUMN_RUNS] = g_strdup_printf ("%u", entry->n_runs),
    [COLUMN_SOURCE] = describe_source (entry, recordings),
  };

  for (guint column = 0; column < N_COLUMNS; column++)
    {
      g_ptr_array_add (cells, tare_terminal_escape (texts[column] != NULL ? texts[column] : ""));
      g_free (texts[column]);
    }
}

/* Only the last column gives way to a narrow terminal, since the first is what the user has to type. */
static void
append_line (GString *out, char **cells, const guint *widths, guint line_width)
{
  guint used = 0;

  for (guint column = 0; column < COLUMN_SOURCE; column++)
    {
      tare_terminal_append_padded (out, cells[column], widths[column], column >= COLUMN_SERIES);
      g_string_append (out, COLUMN_GAP);
      used += widths[column] + sizeof COLUMN_GAP - 1;
    }

  guint room = line_width == 0 ? G_MAXUINT : MAX (line_width, used + LEAST_LAST_WIDTH) - used;
  g_autofree char *source = tare_terminal_shorten (cells[COLUMN_SOURCE], room);

  g_string_append_printf (out, "%s\n", source);
}

static void
append_text (GString *out, const GPtrArray *entries, const GPtrArray *recordings)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  const char *titles[N_COLUMNS] = {
    _ ("Set"), _ ("Role"), _ ("Stored"), _ ("Series"), _ ("Runs"), _ ("From")
  };
  guint widths[N_COLUMNS] = { 0 }, line_width = tare_console_get_width ();

  for (guint column = 0; column < N_COLUMNS; column++)
    g_ptr_array_add (cells, g_strdup (titles[column]));
  for (guint i = 0; i < entries->len; i++)
    add_cells (cells, g_ptr_array_index (entries, i), g_ptr_array_index (recordings, i));

  for (guint i = 0; i < cells->len; i++)
    widths[i % N_COLUMNS] = MAX (widths[i % N_COLUMNS], tare_terminal_measure (g_ptr_array_index (cells, i)));
  for (guint i = 0; i < cells->len; i += N_COLUMNS)
    append_line (out, (char **) cells->pdata + i, widths, line_width);
}

static void
append_names (GString *out, const GPtrArray *entries)
{
  for (guint i = 0; i < entries->len; i++)
    {
      tare_terminal_append_escaped (out, ((TareEntry *) g_ptr_array_index (entries, i))->reference, "");
      g_string_append_c (out, '\n');
    }
}

static const char *
get_kind_id (TareEntryKind kind)
{
  if (kind == TARE_ENTRY_MEASURED)
    return "measured";
  return kind == TARE_ENTRY_WATCHED ? "watched" : "stored";
}

static JsonObject *
recording_to_json (const TareRecording *recording)
{
  JsonObject *json = json_object_new ();
  g_autofree char *path = recording->path != NULL ? g_filename_display_name (recording->path) : NULL;

  tare_json_set_number (json, "id", (double) recording->stored_id);
  tare_json_set_string (json, "path", path);
  tare_json_set_time (json, "date", recording->date);
  tare_json_set_string (json, "branch", recording->branch);
  tare_json_set_string (json, "commit", recording->commit);
  if (recording->tree == TARE_TREE_UNKNOWN)
    json_object_set_null_member (json, "uncommitted");
  else
    json_object_set_boolean_member (json, "uncommitted", recording->tree == TARE_TREE_DIRTY);
  tare_json_set_string (json, "code", recording->code);
  tare_json_set_string (json, "machine", recording->machine);
  return json;
}

static JsonObject *
entry_to_json (const TareEntry *entry, const GPtrArray *recordings)
{
  JsonObject *json = json_object_new ();
  g_autofree char *origin = entry->origin != NULL ? g_filename_display_name (entry->origin) : NULL;

  tare_json_set_number (json, "id", (double) entry->id);
  tare_json_set_string (json, "reference", entry->reference);
  tare_json_set_string (json, "name", entry->name);
  tare_json_set_string (json, "label", entry->label);
  tare_json_set_string (json, "kind", get_kind_id (entry->kind));
  json_object_set_boolean_member (json, "baseline", entry->is_baseline);
  json_object_set_boolean_member (json, "past_baseline", entry->was_baseline && !entry->is_baseline);
  json_object_set_boolean_member (json, "synthetic", entry->is_synthetic);
  tare_json_set_number (json, "series", entry->n_series);
  tare_json_set_number (json, "runs", entry->n_runs);
  tare_json_set_number (json, "samples", (double) entry->n_samples);
  tare_json_set_time (json, "date", entry->date);
  tare_json_set_time (json, "stored_at", entry->stored_at);
  tare_json_set_string (json, "branch", entry->branch);
  tare_json_set_string (json, "commit", entry->commit);
  tare_json_set_string (json, "origin", origin);
  tare_json_set_string (json, "source_format", entry->format);
  tare_json_set_string (json, "machine", survey (recordings).machine);

  JsonArray *list = tare_json_set_array (json, "recordings");

  for (guint i = 0; i < recordings->len; i++)
    json_array_add_object_element (list, recording_to_json (g_ptr_array_index (recordings, i)));
  return json;
}

static void
append_json (GString *out, const GPtrArray *entries, const GPtrArray *recordings)
{
  TareJsonOutput document = { out, .is_indented = TRUE };
  JsonObject *head = json_object_new ();

  tare_json_set_number (head, "format", 1);
  tare_json_output_begin (&document, head, "sets");
  for (guint i = 0; i < entries->len; i++)
    tare_json_output_add (&document,
                          entry_to_json (g_ptr_array_index (entries, i), g_ptr_array_index (recordings, i)));
  tare_json_output_end (&document);
}

static gboolean
list_sets (const TareWorkspace *workspace, const char *format, gboolean all_projects, GError **error)
{
  if (!g_strv_contains ((const char *const[]){ "text", "json", "names", NULL }, format))
    {
      g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE,
                   _ ("The list has no format “%s”. Give text, json or names."), format);
      return FALSE;
    }
  if (all_projects)
    return tare_list_projects (workspace->store, format, error);

  g_autoptr (GPtrArray) entries = tare_store_list (workspace->store, error);
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (GPtrArray) recordings =
      entries != NULL ? tare_store_list_recordings (workspace->store, entries, error) : NULL;

  if (recordings == NULL)
    return FALSE;
  if (g_str_equal (format, "json"))
    append_json (out, entries, recordings);
  else if (g_str_equal (format, "names"))
    append_names (out, entries);
  else if (entries->len > 0)
    append_text (out, entries, recordings);
  else
    tare_console_tell (_ ("Nothing is stored for the project %s. Start with “tare baseline SOURCE”, or look "
                          "for its old folder with “tare list --all-projects”."),
                       workspace->root);
  return tare_console_write (NULL, out->str, error);
}

int
tare_command_list (char **argv)
{
  g_autofree char *format = NULL;
  gboolean all_projects = FALSE;
  const GOptionEntry entries[] = {
    { "all-projects", 0, 0, G_OPTION_ARG_NONE, &all_projects,
      N_ ("List the projects of the store, with their folders") },
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &format, N_ ("The format of the list (text)"),
      "text|json|names" },
    G_OPTION_ENTRY_NULL,
  };
  const TareUsage usage = {
    .summary = N_ ("Lists the stored sets of this project, newest first. The first column is a source for\n"
                   "any other command."),
    .examples = "  tare list\n"
                "  tare list --format json\n"
                "  tare list --all-projects\n",
    .entries = entries,
  };
  int status;
  g_autoptr (TareInvocation) invocation = tare_invocation_parse (&usage, argv, &status);
  g_autoptr (GError) error = NULL;

  if (invocation == NULL)
    return status;
  return list_sets (invocation->workspace, format != NULL ? format : "text", all_projects, &error)
             ? TARE_EXIT_DONE
             : tare_console_fail (error);
}
