/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/export/save.h"

#include <glib/gi18n.h>

#include "base/output-file.h"
#include "formats/export.h"
#include "gui/widgets/dialog.h"
#include "gui/widgets/file-chooser.h"
#include "store/history.h"

/* Text to be made and written on another thread. Each way to render reads its own fields. */
typedef struct Document Document;
struct Document
{
  char *(*render) (const Document *document, GError **error);
  TareState *state;
  char *path;

  TareComparison *comparison;
  TareReportOptions options;
  const TareRow *row;
  TareWorkspace *workspace;
  gint64 stored_id;
};

static void
document_clear (gpointer data)
{
  Document *document = data;

  g_clear_object (&document->state);
  g_clear_pointer (&document->path, g_free);
  g_clear_pointer (&document->comparison, tare_comparison_unref);
  g_clear_pointer (&document->workspace, tare_workspace_unref);
}

static void
document_release (gpointer document, GClosure *closure)
{
  g_rc_box_release_full (document, document_clear);
}

static void
report_outcome (GtkWindow *window, TareState *state, const char *path, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (path);

  if (error != NULL)
    tare_dialog_show_error (window, _ ("Could Not Save"), error);
  else
    tare_dialog_announce (window, state, _ ("Saved “%s”"), name);
}

static void
write_document (GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  const Document *document = data;
  GError *error = NULL;
  g_autofree char *text = document->render (document, &error);

  if (text != NULL && tare_output_file_write (document->path, text, -1, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_document_written (GObject *window, GAsyncResult *result, gpointer data)
{
  Document *document = data;
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  report_outcome (GTK_WINDOW (window), document->state, document->path, error);
  document_release (document, NULL);
  g_application_release (g_application_get_default ());
}

static void
on_document_path_chosen (GtkWidget *window, const char *path, Document *document)
{
  g_autoptr (GTask) task = g_task_new (window, NULL, on_document_written, g_rc_box_acquire (document));

  /* Closing the window must not cut the writing short. */
  g_application_hold (g_application_get_default ());
  document->path = g_strdup (path);
  g_task_set_task_data (task, document, NULL);
  g_task_run_in_thread (task, write_document);
}

/* Takes the references in @fields. */
static void
save_document (GtkWindow *parent, TareState *state, const char *title, const char *name, Document fields)
{
  Document *document = g_rc_box_dup (sizeof fields, &fields);

  document->state = g_object_ref (state);
  tare_file_chooser_save (GTK_WIDGET (parent), title, name,
                          g_cclosure_new (G_CALLBACK (on_document_path_chosen), document, document_release));
}

static char *
render_report (const Document *document, GError **error)
{
  return tare_report_render (document->comparison, &document->options);
}

void
tare_save_report (GtkWindow *parent, TareState *state, const TareReportOptions *options)
{
  static const char *const names[] = {
    [TARE_REPORT_TEXT] = "report.txt",     [TARE_REPORT_MARKDOWN] = "report.md",
    [TARE_REPORT_JSON] = "report.json",    [TARE_REPORT_CSV] = "report.csv",
    [TARE_REPORT_SAMPLES] = "samples.csv",
  };

  save_document (parent, state, _ ("Save Report"), names[options->format],
                 (Document){ .render = render_report,
                             .comparison = tare_comparison_ref (tare_state_get_comparison (state)),
                             .options = *options });
}

void
tare_save_markdown (GtkWindow *parent, TareState *state)
{
  TareReportOptions options = tare_report_get_defaults (TARE_REPORT_MARKDOWN);

  tare_save_report (parent, state, &options);
}

static char *
render_samples (const Document *document, GError **error)
{
  return tare_report_render_row_samples (document->comparison, document->row);
}

/* Keeps the telling end of a name too long for a file. */
static char *
suggest_name (const char *stem, const char *suffix)
{
  const glong max_characters = 56;
  glong surplus = MAX (0, g_utf8_strlen (stem, -1) - max_characters);

  return g_strconcat (g_utf8_offset_to_pointer (stem, surplus), suffix, NULL);
}

void
tare_save_samples (GtkWindow *parent, TareState *state, const TareRow *row)
{
  g_autofree char *name = suggest_name (row->name, "-samples.csv");

  save_document (parent, state, _ ("Save Samples"), name,
                 (Document){ .render = render_samples,
                             .comparison = tare_comparison_ref (tare_state_get_comparison (state)),
                             .row = row });
}

static char *
render_stored_set (const Document *document, GError **error)
{
  g_autoptr (TareResultSet) set = tare_store_load (document->workspace->store, document->stored_id, error);

  return set != NULL ? tare_export_set (set, TARE_EXPORT_DEFAULT) : NULL;
}

void
tare_save_stored_set (GtkWindow *parent, TareState *state, const TareEntry *entry)
{
  g_autofree char *name = suggest_name (entry->label, ".tare.json");

  save_document (parent, state, _ ("Export Results"), name,
                 (Document){ .render = render_stored_set,
                             .workspace = tare_workspace_ref (tare_state_get_workspace (state)),
                             .stored_id = entry->id });
}

static void
on_plot_path_chosen (GtkWidget *pane, const char *path, TareState *state)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;

  tare_detail_pane_save_plot (TARE_DETAIL_PANE (pane), file, &error);
  report_outcome (GTK_WINDOW (gtk_widget_get_root (pane)), state, path, error);
}

void
tare_save_plot (TareDetailPane *pane, TareState *state)
{
  g_autofree char *name = tare_detail_pane_suggest_plot_name (pane);

  tare_file_chooser_save (GTK_WIDGET (pane), _ ("Save Plot as PNG or SVG"), name,
                          g_cclosure_new_object (G_CALLBACK (on_plot_path_chosen), G_OBJECT (state)));
}
