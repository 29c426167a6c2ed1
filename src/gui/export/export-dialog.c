/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/export/export-dialog.h"

#include <glib/gi18n.h>

#include "gui/app/preferences.h"
#include "gui/export/markdown-preview.h"
#include "gui/export/save.h"
#include "gui/widgets/dialog.h"

/* A text view lays out a whole Markdown comment at once, but not a million samples. */
#define PREVIEW_BYTES (256 * 1024)

#define TARE_TYPE_EXPORT_DIALOG (tare_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TareExportDialog, tare_export_dialog, TARE, EXPORT_DIALOG, TareDialog)

struct _TareExportDialog
{
  TareDialog parent_instance;

  GtkToggleButton *csv_button;
  GtkToggleButton *json_button;
  GtkToggleButton *samples_button;
  GtkCheckButton *changes_only_check;
  GtkCheckButton *private_check;
  GtkCheckButton *english_check;
  GtkCheckButton *source_check;
  GtkScrolledWindow *rendered_scroller;
  GtkWidget *text_scroller;
  GtkTextView *preview;
  GtkLabel *size_label;

  TareWork *rendering;
  char *report; /* NULL until the one wanted is ready */
  char *rendered_document;
};

G_DEFINE_FINAL_TYPE (TareExportDialog, tare_export_dialog, TARE_TYPE_DIALOG)

static TareReportFormat
get_format (TareExportDialog *self)
{
  if (gtk_toggle_button_get_active (self->csv_button))
    return TARE_REPORT_CSV;
  if (gtk_toggle_button_get_active (self->json_button))
    return TARE_REPORT_JSON;
  if (gtk_toggle_button_get_active (self->samples_button))
    return TARE_REPORT_SAMPLES;
  return TARE_REPORT_MARKDOWN;
}

static TareReportOptions
get_options (TareExportDialog *self)
{
  TareReportOptions options = tare_report_get_defaults (get_format (self));

  options.changes_only = gtk_check_button_get_active (self->changes_only_check);
  options.private_facts = gtk_check_button_get_active (self->private_check);
  options.in_english = gtk_check_button_get_active (self->english_check);
  return options;
}

static void
take_report (TareExportDialog *self, char *report)
{
  g_free (self->report);
  self->report = report;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "export.copy", report != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "export.save", report != NULL);
}

/* The same text keeps its widgets, so that a reload leaves open folds and the scroll position alone. */
static void
show_rendered (TareExportDialog *self, const char *text)
{
  if (g_strcmp0 (text, self->rendered_document) == 0)
    return;

  g_free (self->rendered_document);
  self->rendered_document = g_strdup (text);
  gtk_scrolled_window_set_child (self->rendered_scroller,
                                 text != NULL ? tare_markdown_preview_new (text) : NULL);
}

/* A catalogue answers the empty message with its header. */
static gboolean
is_translated (void)
{
  const char *empty = "";

  return *gettext (empty) != '\0';
}

static void
show_preview (TareExportDialog *self, const TareReportOptions *options)
{
  gboolean is_markdown = options->format == TARE_REPORT_MARKDOWN;
  gsize length = strlen (self->report);
  g_autofree char *size = g_format_size (length);
  g_autofree char *shortened = g_strdup_printf (_ ("%s, of which the start is shown"), size);
  gboolean is_rendered = is_markdown && !gtk_check_button_get_active (self->source_check);
  const char *end;

  /* This stops before a character that the limit would cut in two. */
  g_utf8_validate_len (self->report, MIN (length, PREVIEW_BYTES), &end);
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->preview), self->report, end - self->report);
  gtk_label_set_text (self->size_label, *end == '\0' ? size : shortened);

  show_rendered (self, is_rendered ? options->document->str : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->rendered_scroller), is_rendered);
  gtk_widget_set_visible (self->text_scroller, !is_rendered);
  gtk_widget_set_visible (GTK_WIDGET (self->source_check), is_markdown);
  gtk_widget_set_visible (GTK_WIDGET (self->english_check), is_markdown && is_translated ());
}

static void
render (TareWork *work)
{
  tare_work_return (work, tare_report_render (work->outcome->comparison, work->data), g_free);
}

static void
on_rendered (gpointer self, TareWork *work)
{
  take_report (self, g_steal_pointer (&work->result));
  show_preview (self, work->data);
}

static void
free_options (gpointer options)
{
  g_string_free (((TareReportOptions *) options)->document, TRUE);
  g_free (options);
}

static void
update (TareDialog *dialog)
{
  TareExportDialog *self = TARE_EXPORT_DIALOG (dialog);
  const TareComparison *comparison = tare_state_get_comparison (tare_dialog_get_state (dialog));
  TareReportOptions options = get_options (self);

  tare_work_cancel (&self->rendering);
  take_report (self, NULL);
  if (comparison == NULL)
    {
      gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->preview), "", 0);
      show_rendered (self, NULL);
      gtk_label_set_text (self->size_label, _ ("There are no results to export"));
      return;
    }

  options.document = g_string_new (NULL);
  tare_state_run (tare_dialog_get_state (dialog),
                  (TareWork){ render, on_rendered, TARE_WORK_ASIDE, &self->rendering, self,
                              .data = g_memdup2 (&options, sizeof options), .free_data = free_options });
}

static void
on_format_toggled (TareDialog *self, GtkToggleButton *button)
{
  if (gtk_toggle_button_get_active (button))
    update (self);
}

static void
copy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), TARE_EXPORT_DIALOG (widget)->report);
  tare_dialog_show_toast (TARE_DIALOG (widget), adw_toast_new (_ ("Copied to the clipboard")));
}

static void
save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TareReportOptions options = get_options (TARE_EXPORT_DIALOG (widget));

  tare_save_report (GTK_WINDOW (widget), tare_dialog_get_state (TARE_DIALOG (widget)), &options);
}

void
tare_export_dialog_present (GtkWindow *parent, TareState *state)
{
  tare_dialog_present (TARE_TYPE_EXPORT_DIALOG, parent, state);
}

static void
tare_export_dialog_dispose (GObject *object)
{
  TareExportDialog *self = TARE_EXPORT_DIALOG (object);

  tare_work_cancel (&self->rendering);
  g_clear_pointer (&self->report, g_free);
  g_clear_pointer (&self->rendered_document, g_free);

  G_OBJECT_CLASS (tare_export_dialog_parent_class)->dispose (object);
}

static void
tare_export_dialog_class_init (TareExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tare_export_dialog_dispose;
  TARE_DIALOG_CLASS (klass)->state_changed = update;

  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/export/export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TareExportDialog, csv_button);
  gtk_widget_class_bind_template_child (widget_class, TareExportDialog, json_button);
  gtk_widget_class_bind_template_child (widget_class, TareExportDialog, samples_button);
  gtk_widget_class_bind_template_child (widget_class, TareExportDialog, changes_only_check);
  gtk_widget_class_bind_template_child (widget_class, TareExportDialog, private_check);
  gtk_widget_class_bind_template_child (widget_class, TareExportDialog, english_check);
  gtk_widget_class_bind_template_child (widget_class, TareExportDialog, source_check);
  gtk_widget_class_bind_template_child (widget_class, TareExportDialog, rendered_scroller);
  gtk_widget_class_bind_template_child (widget_class, TareExportDialog, text_scroller);
  gtk_widget_class_bind_template_child (widget_class, TareExportDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, TareExportDialog, size_label);
  gtk_widget_class_bind_template_callback (widget_class, on_format_toggled);
  gtk_widget_class_bind_template_callback (widget_class, update);

  gtk_widget_class_install_action (widget_class, "export.copy", NULL, copy);
  gtk_widget_class_install_action (widget_class, "export.save", NULL, save);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                       "export.copy", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_s, GDK_CONTROL_MASK, "export.save", NULL);
}

static void
tare_export_dialog_init (TareExportDialog *self)
{
  g_autoptr (GSettings) preferences = tare_preferences_open ();

  gtk_widget_init_template (GTK_WIDGET (self));
  if (preferences != NULL)
    g_settings_bind (preferences, TARE_ENGLISH_REPORTS_KEY, self->english_check, "active",
                     G_SETTINGS_BIND_DEFAULT);

  /* Connected only now, since there is no state yet to render. */
  g_signal_connect_object (self->english_check, "toggled", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}
