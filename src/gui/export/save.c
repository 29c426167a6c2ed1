/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/export/save.h"

#include <glib/gi18n.h>

#include "base/output-file.h"
#include "gui/app/preferences.h"
#include "gui/widgets/file-chooser.h"
#include "workspace/session/errands.h"

/* What to save, as it was on show when the user asked. */
typedef struct
{
  TareComparison *comparison;
  TareReportOptions options;
  const TareRow *row; /* whose samples take the place of the report */
  char *text;         /* or what does, without a comparison */
  gint64 stored_id;   /* or the set that does, or 0 */
  TareState *state;
  TareWorkspace *workspace;
} Document;

static void
document_clear (gpointer data)
{
  Document *document = data;

  g_clear_pointer (&document->comparison, tare_comparison_unref);
  g_free (document->text);
  g_object_unref (document->state);
  tare_workspace_unref (document->workspace);
}

static void
document_release (gpointer document)
{
  g_rc_box_release_full (document, document_clear);
}

void
tare_save_announce (GtkWindow *window, TareState *state, const char *path, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (path);

  if (error != NULL)
    tare_dialog_show_error (window, _ ("Could Not Save"), error);
  else
    tare_dialog_announce (window, state, _ ("Saved “%s”"), name);
}

static char *
render_document (const Document *document)
{
  if (document->text != NULL)
    return g_strdup (document->text);
  return document->row != NULL ? tare_report_render_row_samples (document->comparison, document->row)
                               : tare_report_render (document->comparison, &document->options);
}

static void
write_report (TareWork *work)
{
  g_autofree char *text = render_document (work->data);

  tare_output_file_write (work->text, text, -1, &work->error);
}

static void
on_document_written (gpointer window, TareWork *work)
{
  tare_save_announce (window, work->state, work->text, work->error);
}

static void
on_document_path_chosen (GtkWidget *window, const char *path, Document *document)
{
  gboolean is_stored = document->stored_id != 0;

  tare_state_run (document->state,
                  (TareWork){ is_stored ? tare_errand_export : write_report, on_document_written,
                              is_stored ? TARE_WORK_QUEUED : TARE_WORK_ASIDE, .owner = window,
                              .workspace = document->workspace, .text = path, .id = document->stored_id,
                              .data = g_rc_box_acquire (document), .free_data = document_release });
}

static void
on_chooser_gone (gpointer document, GClosure *closure)
{
  document_release (document);
}

/* Takes the comparison and the text in @fields. */
static void
save_document (GtkWindow *parent, TareState *state, const char *title, const char *name, Document fields)
{
  Document *document = g_rc_box_dup (sizeof fields, &fields);

  document->state = g_object_ref (state);
  document->workspace = tare_workspace_ref (tare_state_get_workspace (state));
  tare_file_chooser_save (GTK_WIDGET (parent), title, name,
                          g_cclosure_new (G_CALLBACK (on_document_path_chosen), document, on_chooser_gone));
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
                 (Document){ .comparison = tare_comparison_ref (tare_state_get_comparison (state)),
                             .options = *options });
}

TareReportOptions
tare_export_get_markdown_options (void)
{
  g_autoptr (GSettings) preferences = tare_preferences_open ();
  TareReportOptions options = tare_report_get_defaults (TARE_REPORT_MARKDOWN);

  options.in_english = preferences != NULL && g_settings_get_boolean (preferences, TARE_ENGLISH_REPORTS_KEY);
  return options;
}

void
tare_export_copy_markdown (TareDialog *dialog, TareRenderFunc render, gconstpointer subject)
{
  TareReportOptions options = tare_export_get_markdown_options ();
  g_autofree char *markdown = tare_report_render_with (render, subject, &options);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (dialog)), markdown);
  tare_dialog_show_toast (dialog, adw_toast_new (_ ("Markdown copied")));
}

void
tare_save_markdown (GtkWindow *parent, TareState *state, const char *markdown)
{
  save_document (parent, state, _ ("Save Report"), "report.md", (Document){ .text = g_strdup (markdown) });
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

  save_document (
      parent, state, _ ("Save Samples"), name,
      (Document){ .comparison = tare_comparison_ref (tare_state_get_comparison (state)), .row = row });
}

void
tare_save_stored_set (GtkWindow *parent, TareState *state, const TareEntry *entry)
{
  g_autofree char *name = suggest_name (entry->label, ".tare.json");

  save_document (parent, state, _ ("Export Results"), name, (Document){ .stored_id = entry->id });
}

static void
on_plot_path_chosen (GtkWidget *pane, const char *path, TareState *state)
{
  g_autoptr (GError) error = NULL;

  tare_detail_pane_save_plot (TARE_DETAIL_PANE (pane), path, &error);
  tare_save_announce (GTK_WINDOW (gtk_widget_get_root (pane)), state, path, error);
}

void
tare_save_plot (TareDetailPane *pane, TareState *state)
{
  g_autofree char *name = tare_detail_pane_suggest_plot_name (pane);

  tare_file_chooser_save (GTK_WIDGET (pane), _ ("Save Plot as PNG or SVG"), name,
                          g_cclosure_new_object (G_CALLBACK (on_plot_path_chosen), G_OBJECT (state)));
}
