/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "formats/format.h"
#include "formats/harnesses/go/text.h"

static gboolean
recognise (const TareInput *input)
{
  const TareJson *first = tare_json_at (input->json, 0);
  const char *action = tare_json_get_string (first, "Action");

  /* Run by hand, test2json names no package. */
  return action != NULL
         && (g_str_equal (action, "start") || tare_json_has (first, "Package")
             || tare_json_has (first, "ImportPath") || tare_json_has (first, "Output"));
}

static void
free_string (gpointer string)
{
  g_string_free (string, TRUE);
}

/* An event may hold part of a line, and the events of packages may interleave. */
static GString *
join_output (const TareJson *events)
{
  g_autoptr (GPtrArray) outputs = g_ptr_array_new_with_free_func (free_string);
  g_autoptr (GHashTable) packages = g_hash_table_new (g_str_hash, g_str_equal);
  GString *text = g_string_new (NULL);

  TARE_JSON_FOREACH (event, events)
    {
      const char *piece = tare_json_get_string (event, "Output");
      const char *named = tare_json_get_string (event, "Package");
      const char *package = named != NULL ? named : "";
      GString *output = g_hash_table_lookup (packages, package);

      if (piece == NULL)
        continue;
      if (output == NULL)
        {
          output = g_string_new (NULL);
          if (*package != '\0' && !g_str_equal (package, "command-line-arguments"))
            g_string_printf (output, "pkg: %s\n", package);
          g_ptr_array_add (outputs, output);
          g_hash_table_insert (packages, (gpointer) package, output);
        }
      g_string_append (output, piece);
    }

  for (guint i = 0; i < outputs->len; i++)
    g_string_append_printf (text, "%s\n", ((GString *) g_ptr_array_index (outputs, i))->str);
  return text;
}

static gboolean
read_results (TareInput *input, GError **error)
{
  g_autoptr (GString) text = join_output (input->json);
  gint64 date = tare_text_parse_date (tare_json_get_string (tare_json_at (input->json, 0), "Time"));

  return tare_go_read_text (input, text->str, text->len, date, error);
}

const TareFormat tare_format_go_json = {
  "go-json", N_ ("Go benchmarks from go test -json"), TARE_SYNTAX_JSON_LINES, recognise, read_results,
};
