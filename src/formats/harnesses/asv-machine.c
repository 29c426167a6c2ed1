/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The folder in which asv keeps one machine's results. Its files are named by hash, so only their content
 * says which commit is the older. */

#include <glib/gi18n.h>
#include <math.h>

#include "formats/format.h"

#define MACHINE_FILE "machine.json"

typedef struct
{
  const char *path;
  double date; /* of its commit */
} ResultFile;

static gboolean
recognise (const TareInput *input)
{
  g_autofree char *path = g_build_filename (input->path, MACHINE_FILE, NULL);
  g_autoptr (TareJsonDocument) document = tare_input_load_json (input, path, NULL);
  const TareJson *root = tare_json_document_get_root (document);

  return tare_json_has (root, "machine") && tare_json_get_number (root, "version") == 1;
}

static int
compare_dates (gconstpointer a, gconstpointer b)
{
  const ResultFile *first = a, *second = b;

  return (first->date > second->date) - (first->date < second->date);
}

/* asv itself reads every JSON file of the folder but the machine's. */
static gboolean
list_by_date (const TareInput *input, const GPtrArray *paths, GArray *files, GError **error)
{
  for (guint i = 0; i < paths->len; i++)
    {
      const char *path = g_ptr_array_index (paths, i);

      if (!g_str_has_suffix (path, ".json") || g_str_has_suffix (path, G_DIR_SEPARATOR_S MACHINE_FILE))
        continue;

      g_autoptr (TareJsonDocument) document = tare_input_load_json (input, path, error);

      if (document == NULL)
        return FALSE;

      ResultFile file = { path,
                          fmax (tare_json_get_number (tare_json_document_get_root (document), "date"), 0) };

      g_array_append_val (files, file);
    }
  g_array_sort (files, compare_dates);
  return TRUE;
}

/* Each file is parsed twice, so that only one is in memory at a time. */
static gboolean
read_results (TareInput *input, GError **error)
{
  g_autoptr (GPtrArray) paths = tare_folder_list_files (input->path, NULL, error);
  g_autoptr (GArray) files = g_array_new (FALSE, FALSE, sizeof (ResultFile));

  if (paths == NULL || !list_by_date (input, paths, files, error))
    return FALSE;
  for (guint i = 0; i < files->len; i++)
    {
      TareInput file = *input;

      file.path = g_array_index (files, ResultFile, i).path;

      g_autoptr (TareJsonDocument) document = tare_input_load_json (input, file.path, error);

      if (document == NULL)
        return FALSE;
      file.json = tare_json_document_get_root (document);
      if (!tare_formats_find ("asv")->read (&file, error))
        return FALSE;
    }
  return TRUE;
}

const TareFormat tare_format_asv_machine = {
  "asv-machine", N_ ("asv’s folder of a machine"), TARE_SYNTAX_FOLDER, recognise, read_results,
};
