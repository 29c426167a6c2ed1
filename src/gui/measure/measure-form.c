/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/measure/measure-form.h"

#include <glib/gi18n.h>

#include "gui/widgets/labels.h"

/* In characters. An entry shows only part of a longer command, and nothing unseen should be run. */
#define LONGEST_IN_SIGHT 56

/* These follow the order of the choices in the template, and are remembered. */
enum
{
  SIDES_REVISION,
  SIDES_COMMANDS,
  SIDES_SELF_CHECK,
};

enum
{
  SOURCE_TIME,
  SOURCE_OUTPUT,
  SOURCE_FILE,
};

struct _TareMeasureForm
{
  AdwBin parent_instance;

  char *proposal; /* as it is saved; NULL unless the form is brief */

  /* From the template */
  AdwPreferencesGroup *options_group;
  AdwPreferencesGroup *commands_group;
  GtkWidget *protocol_group;
  GtkWidget *reset_button;
  GtkLabel *whole_command;
  AdwComboRow *sides;
  GtkEditable *revision;
  GtkEditable *baseline;
  GtkEditable *command;
  GtkSwitch *shell;
  AdwComboRow *source;
  GtkEditable *results;
  GtkEditable *build;
  GtkEditable *check;
  GtkSpinButton *batches;
  GtkSpinButton *timeout;
  GtkSwitch *diagnostics;
};

G_DEFINE_FINAL_TYPE (TareMeasureForm, tare_measure_form, ADW_TYPE_BIN)

/* A widget of the template, and the property that holds what the user entered. */
typedef struct
{
  const char *id;
  gsize offset;
  const char *property;
  const char *type; /* of the GVariant that it is remembered as */
} Field;

#define FIELD(member, property, type)                                                                        \
  {                                                                                                          \
#member, G_STRUCT_OFFSET(TareMeasureForm, member), property, type                                        \
  }

static const Field fields[] = {
  FIELD (sides, "selected", "u"), FIELD (revision, "text", "s"), FIELD (baseline, "text", "s"),
  FIELD (command, "text", "s"),   FIELD (shell, "active", "b"),  FIELD (source, "selected", "u"),
  FIELD (results, "text", "s"),   FIELD (build, "text", "s"),    FIELD (check, "text", "s"),
  FIELD (batches, "value", "d"),  FIELD (timeout, "value", "d"), FIELD (diagnostics, "active", "b"),
};

static guint changed_signal;

static GObject *
get_widget (TareMeasureForm *self, const Field *field)
{
  return G_STRUCT_MEMBER (GObject *, self, field->offset);
}

/* Returns NULL for a field that is blank, or that the chosen kind of experiment hides. */
static char *
copy_text (GtkEditable *field)
{
  g_autofree char *text = tare_field_copy_text (field);

  return *text != '\0' && gtk_widget_get_visible (GTK_WIDGET (field)) ? g_steal_pointer (&text) : NULL;
}

static void
update (TareMeasureForm *self)
{
  guint sides = adw_combo_row_get_selected (self->sides);
  gboolean is_brief = self->proposal != NULL;
  const char *command = gtk_editable_get_text (self->command);

  gtk_label_set_text (self->whole_command, command);
  gtk_widget_set_visible (GTK_WIDGET (self->whole_command), g_utf8_strlen (command, -1) > LONGEST_IN_SIGHT);
  gtk_widget_set_visible (self->reset_button, is_brief && !tare_measure_form_holds_proposal (self));
  gtk_widget_set_visible (GTK_WIDGET (self->revision), sides == SIDES_REVISION && !is_brief);
  gtk_widget_set_visible (GTK_WIDGET (self->baseline), sides == SIDES_COMMANDS);
  gtk_widget_set_visible (GTK_WIDGET (self->results),
                          adw_combo_row_get_selected (self->source) == SOURCE_FILE);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->command),
                                 sides == SIDES_COMMANDS ? _ ("Candidate Command") : _ ("Command"));
  g_signal_emit (self, changed_signal, 0);
}

void
tare_measure_form_show_folder (TareMeasureForm *self, const char *folder)
{
  g_autofree char *name = g_filename_display_name (folder);
  g_autofree char *description = g_markup_printf_escaped (
      self->proposal != NULL
          ? _ ("Commands run in %s. {filter} stands for the benchmarks to run.")
          : _ ("Both sides take turns, so that the machine’s noise cancels out. Commands run in %s."),
      name);

  adw_preferences_group_set_description (self->commands_group, description);
}

void
tare_measure_form_add_options (TareMeasureForm *self, GtkWidget *options)
{
  adw_preferences_group_add (self->options_group, options);
  gtk_widget_set_visible (GTK_WIDGET (self->options_group), TRUE);
}

static void
show_text (GtkEditable *field, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);

  gtk_editable_set_text (field, valid);
}

void
tare_measure_form_propose (TareMeasureForm *self, const TarePlan *plan)
{
  guint source = plan->results == NULL           ? SOURCE_TIME
                 : tare_plan_reads_output (plan) ? SOURCE_OUTPUT
                                                 : SOURCE_FILE;

  show_text (self->command, plan->arms[TARE_ARM_CANDIDATE].command);
  show_text (self->results, source == SOURCE_FILE ? plan->results : NULL);
  show_text (self->build, plan->build);
  adw_combo_row_set_selected (self->source, source);
  gtk_switch_set_active (self->shell, plan->use_shell);
  gtk_widget_set_visible (GTK_WIDGET (self->sides), FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->check), FALSE);
  gtk_widget_set_visible (self->protocol_group, FALSE);
  g_free (self->proposal);
  self->proposal = tare_measure_form_save (self);
  update (self);
}

gboolean
tare_measure_form_holds_proposal (TareMeasureForm *self)
{
  g_autofree char *setup = tare_measure_form_save (self);

  return g_strcmp0 (setup, self->proposal) == 0;
}

static void
reset (TareMeasureForm *self)
{
  tare_measure_form_focus_command (self);
  tare_measure_form_restore (self, self->proposal);
}

void
tare_measure_form_focus_command (TareMeasureForm *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->command));

  /* Selected backwards, a long command shows its start. */
  gtk_editable_select_region (GTK_EDITABLE (self->command), -1, 0);
}

gboolean
tare_measure_form_is_complete (TareMeasureForm *self)
{
  GtkEditable *needed[] = { self->revision, self->baseline, self->command, self->results };

  for (gsize i = 0; i < G_N_ELEMENTS (needed); i++)
    {
      g_autofree char *text = copy_text (needed[i]);

      if (text == NULL && gtk_widget_get_visible (GTK_WIDGET (needed[i])))
        return FALSE;
    }
  return TRUE;
}

void
tare_measure_form_fill_plan (TareMeasureForm *self, TarePlan *plan)
{
  /* A number that is still being typed has not reached the button's value. */
  gtk_spin_button_update (self->batches);
  gtk_spin_button_update (self->timeout);

  char *baseline = copy_text (self->baseline);

  plan->arms[TARE_ARM_BASELINE] =
      (TareArm){ baseline != NULL ? baseline : copy_text (self->command), copy_text (self->revision) };
  plan->arms[TARE_ARM_CANDIDATE] = (TareArm){ copy_text (self->command) };
  plan->is_self_check = adw_combo_row_get_selected (self->sides) == SIDES_SELF_CHECK;
  plan->use_shell = gtk_switch_get_active (self->shell);
  plan->results =
      adw_combo_row_get_selected (self->source) == SOURCE_OUTPUT ? g_strdup ("-") : copy_text (self->results);
  plan->build = copy_text (self->build);
  plan->check = copy_text (self->check);
  plan->n_batches = gtk_spin_button_get_value_as_int (self->batches);
  plan->timeout = gtk_spin_button_get_value (self->timeout) * 1e9;
  plan->has_diagnostics = gtk_switch_get_active (self->diagnostics);
}

char *
tare_measure_form_save (TareMeasureForm *self)
{
  g_auto (GVariantDict) values = G_VARIANT_DICT_INIT (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      g_auto (GValue) value = G_VALUE_INIT;

      g_object_get_property (get_widget (self, &fields[i]), fields[i].property, &value);

      g_autoptr (GVariant) variant = g_dbus_gvalue_to_gvariant (&value, G_VARIANT_TYPE (fields[i].type));

      g_variant_dict_insert_value (&values, fields[i].id, variant);
    }

  g_autoptr (GVariant) all = g_variant_ref_sink (g_variant_dict_end (&values));

  return g_variant_print (all, FALSE);
}

void
tare_measure_form_restore (TareMeasureForm *self, const char *text)
{
  g_autoptr (GVariant) all = g_variant_parse (G_VARIANT_TYPE_VARDICT, text, NULL, NULL, NULL);

  for (gsize i = 0; all != NULL && i < G_N_ELEMENTS (fields); i++)
    {
      g_autoptr (GVariant) variant =
          g_variant_lookup_value (all, fields[i].id, G_VARIANT_TYPE (fields[i].type));
      g_auto (GValue) value = G_VALUE_INIT;

      if (variant == NULL)
        continue;
      g_dbus_gvariant_to_gvalue (variant, &value);
      g_object_set_property (get_widget (self, &fields[i]), fields[i].property, &value);
    }
}

static void
tare_measure_form_finalize (GObject *object)
{
  g_free (TARE_MEASURE_FORM (object)->proposal);
  G_OBJECT_CLASS (tare_measure_form_parent_class)->finalize (object);
}

static void
tare_measure_form_class_init (TareMeasureFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tare_measure_form_finalize;
  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/measure/measure-form.ui");
  gtk_widget_class_bind_template_child (widget_class, TareMeasureForm, options_group);
  gtk_widget_class_bind_template_child (widget_class, TareMeasureForm, commands_group);
  gtk_widget_class_bind_template_child (widget_class, TareMeasureForm, protocol_group);
  gtk_widget_class_bind_template_child (widget_class, TareMeasureForm, reset_button);
  gtk_widget_class_bind_template_child (widget_class, TareMeasureForm, whole_command);
  gtk_widget_class_bind_template_callback (widget_class, reset);
  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    gtk_widget_class_bind_template_child_full (widget_class, fields[i].id, FALSE, fields[i].offset);
}

static void
tare_measure_form_init (TareMeasureForm *self)
{
  g_autoptr (TarePlan) defaults = tare_plan_new (".");

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_spin_button_set_range (self->batches, 1, TARE_PLAN_MAX_BATCHES);
  gtk_spin_button_set_value (self->batches, defaults->n_batches);

  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      g_autofree char *signal = g_strconcat ("notify::", fields[i].property, NULL);

      g_signal_connect_object (get_widget (self, &fields[i]), signal, G_CALLBACK (update), self,
                               G_CONNECT_SWAPPED);
    }
  update (self);
}
