/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/environment-dialog.h"

#include <glib/gi18n.h>

#include "gui/widgets/dialog.h"
#include "wording/set.h"

/* In characters. */
#define TITLE_WIDTH 22
#define VALUE_WIDTH 18

#define TARE_TYPE_ENVIRONMENT_DIALOG (tare_environment_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TareEnvironmentDialog, tare_environment_dialog, TARE, ENVIRONMENT_DIALOG, TareDialog)

struct _TareEnvironmentDialog
{
  TareDialog parent_instance;

  GtkLabel *summary_label;
  GtkWidget *baseline_heading;
  GtkListBox *conditions_list;
  GtkListBox *details_list;
  GtkSizeGroup *title_widths;
  char *contents; /* all that the rows were made from */
};

G_DEFINE_FINAL_TYPE (TareEnvironmentDialog, tare_environment_dialog, TARE_TYPE_DIALOG)

typedef struct
{
  const char *title;
  const char *values[TARE_N_SIDES]; /* NULL where not recorded */
  gboolean is_noted;                /* the comparison warns of the difference */
} Line;

static GtkWidget *
value_label_new (const char *value)
{
  GtkWidget *label = g_object_new (
      GTK_TYPE_LABEL, "label", value != NULL ? value : _ ("Not recorded"), "xalign", 0.0, "yalign", 0.0,
      "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "selectable", value != NULL, "focusable", FALSE, NULL);

  /* Asking for little keeps a long value from squeezing the titles. It still fills its column. */
  gtk_label_set_max_width_chars (GTK_LABEL (label), VALUE_WIDTH);
  if (value == NULL)
    gtk_widget_add_css_class (label, "dim-label");
  return label;
}

static const char *
explain_line (const Line *line, gboolean has_baseline)
{
  if (!has_baseline)
    return _ ("As recorded with the results");
  if (line->is_noted)
    return _ ("This differs, and could change the results as much as the code does");
  if (line->values[TARE_SIDE_BASELINE] == NULL || line->values[TARE_SIDE_CANDIDATE] == NULL)
    return _ ("Only one side recorded this, so it cannot be compared");
  if (g_str_equal (line->values[TARE_SIDE_BASELINE], line->values[TARE_SIDE_CANDIDATE]))
    return _ ("The same on both sides");
  return _ ("This differs, but is not known to change the results");
}

static GtkWidget *
title_box_new (const Line *line)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", line->title, "xalign", 0.0, "yalign", 0.0, NULL);

  if (g_utf8_strlen (line->title, -1) > TITLE_WIDTH)
    g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width-chars", TITLE_WIDTH, "max-width-chars",
                  TITLE_WIDTH, NULL);
  gtk_widget_add_css_class (label, line->is_noted ? "heading" : "dim-label");
  gtk_box_append (GTK_BOX (box), label);
  if (line->is_noted)
    {
      gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-warning-symbolic",
                                                   "valign", GTK_ALIGN_START, NULL));
      gtk_widget_add_css_class (box, "warning");
    }
  return box;
}

static void
add_line (TareEnvironmentDialog *self, GtkListBox *list, Line line)
{
  gboolean has_baseline = gtk_widget_get_visible (self->baseline_heading);
  GtkWidget *box, *title, *values, *row;

  if (line.values[TARE_SIDE_BASELINE] == NULL && line.values[TARE_SIDE_CANDIDATE] == NULL)
    return;

  title = title_box_new (&line);
  gtk_size_group_add_widget (self->title_widths, title);

  values = g_object_new (GTK_TYPE_BOX, "spacing", 12, "homogeneous", TRUE, "hexpand", TRUE, NULL);
  if (has_baseline)
    gtk_box_append (GTK_BOX (values), value_label_new (line.values[TARE_SIDE_BASELINE]));
  gtk_box_append (GTK_BOX (values), value_label_new (line.values[TARE_SIDE_CANDIDATE]));

  box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 24);
  gtk_widget_add_css_class (box, "fact");
  gtk_box_append (GTK_BOX (box), title);
  gtk_box_append (GTK_BOX (box), values);

  row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE, "tooltip-text",
                      explain_line (&line, has_baseline), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, line.title, -1);
  gtk_list_box_append (list, row);
  gtk_widget_show (gtk_widget_get_ancestor (GTK_WIDGET (list), ADW_TYPE_PREFERENCES_GROUP));
}

static void
clear_list (GtkListBox *list)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (list, 0)) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (row));
  gtk_widget_hide (gtk_widget_get_ancestor (GTK_WIDGET (list), ADW_TYPE_PREFERENCES_GROUP));
}

static gboolean
is_noted (const TareComparison *comparison, const char *key)
{
  for (guint i = 0; i < tare_notes_count (comparison->notes); i++)
    {
      const TareNote *note = &g_array_index (comparison->notes, TareNote, i);

      if (note->kind == TARE_NOTE_ENVIRONMENT && g_str_equal (note->words[0], key))
        return TRUE;
    }
  return FALSE;
}

static void
add_sources (TareEnvironmentDialog *self, const TareComparison *comparison)
{
  const TareResultSet *candidate = comparison->sets[TARE_SIDE_CANDIDATE];
  const TareResultSet *baseline = comparison->sets[TARE_SIDE_BASELINE] ?: candidate;
  g_autofree char *baseline_date = tare_result_set_describe_date (baseline);
  g_autofree char *candidate_date = tare_result_set_describe_date (candidate);

  add_line (self, self->details_list, (Line){ _ ("Name"), { baseline->label, candidate->label } });
  add_line (self, self->details_list, (Line){ _ ("Measured"), { baseline_date, candidate_date } });
  add_line (self, self->details_list, (Line){ _ ("Format"), { baseline->format, candidate->format } });
}

static const char *
summarize (const TareComparison *comparison, guint n_comparable)
{
  if (comparison->sets[TARE_SIDE_BASELINE] == NULL)
    return _ ("There is no baseline to compare with yet.");
  if (tare_notes_find (comparison->notes, TARE_NOTE_ENVIRONMENT) != NULL)
    return _ ("The sides were measured under different conditions, so a change may not come from the code.");
  if (n_comparable == 0)
    return _ ("The results do not say whether both sides were measured under the same conditions.");
  return _ ("Both sides were measured under the same conditions, as far as the results record them.");
}

static void
add_facts (TareEnvironmentDialog *self, const TareComparison *comparison)
{
  g_autoptr (TareEnvironment) all = tare_environment_new ();
  guint n_comparable = 0;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (comparison->sets[side] != NULL)
      tare_environment_complete (all, comparison->sets[side]->environment);

  for (guint i = 0; i < all->facts->len; i++)
    {
      const char *key = g_array_index (all->facts, TareFact, i).key;
      gboolean matters = tare_fact_affects_results (key);
      Line line = { .title = tare_fact_get_title (key), .is_noted = is_noted (comparison, key) };

      for (TareSide side = 0; side < TARE_N_SIDES; side++)
        if (comparison->sets[side] != NULL)
          line.values[side] = tare_environment_get (comparison->sets[side]->environment, key);

      add_line (self, matters ? self->conditions_list : self->details_list, line);
      n_comparable += matters && line.values[TARE_SIDE_BASELINE] && line.values[TARE_SIDE_CANDIDATE];
    }
  gtk_label_set_text (self->summary_label, summarize (comparison, n_comparable));
}

static char *
list_contents (const TareComparison *comparison)
{
  GString *text = g_string_new (NULL);

  for (TareSide side = 0; comparison != NULL && side < TARE_N_SIDES; side++)
    {
      const TareResultSet *set = comparison->sets[side];

      if (side == TARE_SIDE_BASELINE && set == NULL)
        continue;

      g_autofree char *date = tare_result_set_describe_date (set);

      g_string_append_printf (text, "%d\n%s\n%s\n%s\n", side, set->label ?: "", set->format ?: "",
                              date ?: "");
      for (guint i = 0; i < set->environment->facts->len; i++)
        {
          const char *key = g_array_index (set->environment->facts, TareFact, i).key;

          g_string_append_printf (text, "%s\n%s\n%d\n", key, tare_environment_get (set->environment, key),
                                  is_noted (comparison, key));
        }
    }
  return g_string_free (text, FALSE);
}

static void
update (TareDialog *dialog)
{
  TareEnvironmentDialog *self = TARE_ENVIRONMENT_DIALOG (dialog);
  const TareComparison *comparison = tare_state_get_comparison (tare_dialog_get_state (dialog));
  g_autofree char *previous = self->contents;

  /* New rows would lose the focus, the selected text and the scroll position. */
  self->contents = list_contents (comparison);
  if (g_strcmp0 (previous, self->contents) == 0)
    return;

  clear_list (self->conditions_list);
  clear_list (self->details_list);
  if (comparison == NULL)
    {
      gtk_label_set_text (self->summary_label, _ ("No results are open."));
      return;
    }

  gtk_widget_set_visible (self->baseline_heading, comparison->sets[TARE_SIDE_BASELINE] != NULL);
  add_sources (self, comparison);
  add_facts (self, comparison);
}

void
tare_environment_dialog_present (GtkWindow *parent, TareState *state)
{
  tare_dialog_present (TARE_TYPE_ENVIRONMENT_DIALOG, parent, state);
}

static void
tare_environment_dialog_finalize (GObject *object)
{
  g_free (TARE_ENVIRONMENT_DIALOG (object)->contents);
  G_OBJECT_CLASS (tare_environment_dialog_parent_class)->finalize (object);
}

static void
tare_environment_dialog_class_init (TareEnvironmentDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tare_environment_dialog_finalize;
  TARE_DIALOG_CLASS (klass)->state_changed = update;

  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/window/environment-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TareEnvironmentDialog, summary_label);
  gtk_widget_class_bind_template_child (widget_class, TareEnvironmentDialog, baseline_heading);
  gtk_widget_class_bind_template_child (widget_class, TareEnvironmentDialog, conditions_list);
  gtk_widget_class_bind_template_child (widget_class, TareEnvironmentDialog, details_list);
  gtk_widget_class_bind_template_child (widget_class, TareEnvironmentDialog, title_widths);
}

static void
tare_environment_dialog_init (TareEnvironmentDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
