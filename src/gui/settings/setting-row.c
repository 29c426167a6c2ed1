/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/settings/setting-row.h"

#include <glib/gi18n.h>
#include <math.h>

#include "gui/widgets/dialog.h"

struct _TareSettingRow
{
  AdwActionRow parent_instance;

  const TareSettingKey *key;
  TareState *state;
  GtkWidget *control;
  GtkWidget *reset_button;
  GtkWidget *set_button; /* stands in for the threshold's control while none is set; NULL for other keys */
  gulong change_handler;
  gboolean is_off; /* the limit is infinite */
};

G_DEFINE_FINAL_TYPE (TareSettingRow, tare_setting_row, ADW_TYPE_ACTION_ROW)

static void
show_whether_set (TareSettingRow *self, gboolean is_set)
{
  GtkWidget *going = is_set ? self->set_button : self->control;
  GtkWidget *coming = is_set ? self->control : self->set_button;
  gboolean had_focus = gtk_widget_get_state_flags (going) & GTK_STATE_FLAG_FOCUS_WITHIN;

  gtk_widget_set_visible (coming, TRUE);
  if (had_focus)
    gtk_widget_grab_focus (coming);
  gtk_widget_set_visible (going, FALSE);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self),
                               is_set ? _ (self->key->dialog.help)
                                      : _ ("Not set, so each method keeps to its own limits"));
}

void
tare_setting_row_update (TareSettingRow *self)
{
  const char *override = g_hash_table_lookup (tare_state_get_overrides (self->state), self->key->name);
  g_autoptr (TarePolicy) policy = tare_policy_copy (tare_state_get_policy (self->state));
  double value;

  /* The state's policy trails behind while a comparison is under way. */
  if (override != NULL)
    tare_policy_override (policy, self->key->name, override, NULL);
  value = tare_setting_key_get_number (self->key, tare_policy_get_general (policy));
  self->is_off = isinf (value);

  g_signal_handler_block (self->control, self->change_handler);
  if (self->key->kind == TARE_SETTING_CHOICE)
    gtk_drop_down_set_selected (GTK_DROP_DOWN (self->control),
                                tare_keywords_find (self->key->choices, (int) value) - self->key->choices);
  /* Setting the same value again would undo what is being typed. */
  else if (!G_APPROX_VALUE (value, gtk_spin_button_get_value (GTK_SPIN_BUTTON (self->control)), 1e-9))
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->control), value);
  g_signal_handler_unblock (self->control, self->change_handler);

  gtk_widget_set_visible (self->reset_button, override != NULL);
  if (self->set_button != NULL)
    show_whether_set (self, tare_policy_get_general (policy)->has_threshold);
}

static void
set_override (TareSettingRow *self, const char *value)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
  g_autoptr (GError) error = NULL;

  if (!tare_state_set_override (self->state, self->key->name, value, &error))
    tare_dialog_announce (window, self->state, "%s", error->message);
  tare_setting_row_update (self);
}

static void
on_number_changed (TareSettingRow *self)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *value = NULL;

  g_ascii_formatd (number, sizeof number, "%.9g",
                   gtk_spin_button_get_value (GTK_SPIN_BUTTON (self->control)));
  value = g_strconcat (number, self->key->kind == TARE_SETTING_PERCENT ? "%" : "", NULL);
  set_override (self, value);
}

static void
on_choice_changed (TareSettingRow *self)
{
  set_override (self, self->key->choices[gtk_drop_down_get_selected (GTK_DROP_DOWN (self->control))].id);
}

static void
on_reset_clicked (TareSettingRow *self)
{
  /* The button is about to go. */
  gtk_widget_grab_focus (self->control);
  set_override (self, NULL);
}

static double
get_most (GtkSpinButton *spin)
{
  return gtk_adjustment_get_upper (gtk_spin_button_get_adjustment (spin));
}

static gboolean
write_percent (GtkSpinButton *spin, TareSettingRow *self)
{
  gboolean is_off = self->is_off && gtk_spin_button_get_value (spin) == get_most (spin);
  /* Translators: a percentage. */
  g_autofree char *text = g_strdup_printf (_ ("%g%%"), gtk_spin_button_get_value (spin));

  gtk_editable_set_text (GTK_EDITABLE (spin), is_off ? _ ("Off") : text);
  return TRUE;
}

static int
read_percent (GtkSpinButton *spin, double *value)
{
  g_autofree char *text = g_strdelimit (g_strdup (gtk_editable_get_text (GTK_EDITABLE (spin))), "%", ' ');
  char *end;

  if (g_str_equal (g_strstrip (text), _ ("Off")))
    {
      *value = gtk_spin_button_get_value (spin);
      return TRUE;
    }
  *value = g_strtod (text, &end);
  return end != text && *end == '\0' && isfinite (*value) ? TRUE : GTK_INPUT_ERROR;
}

/* Scrolling down the page must not change the values that pass under the pointer. */
static void
ignore_scrolling (GtkWidget *widget)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (controller), GTK_PHASE_NONE);
    }
}

static void
create_spin_button (TareSettingRow *self)
{
  self->control = gtk_spin_button_new_with_range (self->key->least, self->key->most, self->key->dialog.step);
  gtk_editable_set_width_chars (GTK_EDITABLE (self->control), 6);
  gtk_editable_set_max_width_chars (GTK_EDITABLE (self->control), 6);
  gtk_spin_button_set_update_policy (GTK_SPIN_BUTTON (self->control), GTK_UPDATE_IF_VALID);
  ignore_scrolling (self->control);
  if (self->key->kind == TARE_SETTING_PERCENT)
    {
      gtk_spin_button_set_numeric (GTK_SPIN_BUTTON (self->control), FALSE);
      g_signal_connect (self->control, "output", G_CALLBACK (write_percent), self);
      g_signal_connect (self->control, "input", G_CALLBACK (read_percent), NULL);
      write_percent (GTK_SPIN_BUTTON (self->control), self);
    }
  self->change_handler =
      g_signal_connect_swapped (self->control, "value-changed", G_CALLBACK (on_number_changed), self);
}

static void
create_drop_down (TareSettingRow *self)
{
  GtkStringList *titles = gtk_string_list_new (NULL);

  for (const TareKeyword *choice = self->key->choices; choice->id != NULL; choice++)
    gtk_string_list_append (titles, _ (choice->title));
  self->control = gtk_drop_down_new (G_LIST_MODEL (titles), NULL);
  self->change_handler =
      g_signal_connect_swapped (self->control, "notify::selected", G_CALLBACK (on_choice_changed), self);
}

static void
add_suffix (TareSettingRow *self, GtkWidget *widget, const char *name, const char *tooltip)
{
  gtk_widget_set_valign (widget, GTK_ALIGN_CENTER);
  gtk_widget_set_tooltip_text (widget, tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  adw_action_row_add_suffix (ADW_ACTION_ROW (self), widget);
}

TareSettingRow *
tare_setting_row_new (const TareSettingKey *key, TareState *state)
{
  TareSettingRow *self =
      g_object_new (TARE_TYPE_SETTING_ROW, "use-markup", FALSE, "title", _ (key->dialog.title), "subtitle",
                    _ (key->dialog.help), "focusable", FALSE, NULL);
  g_autofree char *tooltip = g_strdup_printf (_ ("In tare.ini this is “%s”"), key->name);
  g_autofree char *reset_name = g_strdup_printf (_ ("Reset %s"), _ (key->dialog.title));

  self->key = key;
  self->state = g_object_ref (state);

  self->reset_button = gtk_button_new_from_icon_name ("edit-undo-symbolic");
  gtk_widget_add_css_class (self->reset_button, "flat");
  g_signal_connect_swapped (self->reset_button, "clicked", G_CALLBACK (on_reset_clicked), self);
  add_suffix (self, self->reset_button, reset_name, _ ("Go back to the saved value"));

  if (key->kind == TARE_SETTING_CHOICE)
    create_drop_down (self);
  else
    create_spin_button (self);
  add_suffix (self, self->control, _ (key->dialog.title), tooltip);

  if (g_str_equal (key->name, "threshold"))
    {
      self->set_button = gtk_button_new_with_label (_ ("Set Threshold"));
      g_signal_connect_swapped (self->set_button, "clicked", G_CALLBACK (on_number_changed), self);
      add_suffix (self, self->set_button, _ ("Set Threshold"), _ (key->dialog.help));
    }
  return self;
}

static void
tare_setting_row_finalize (GObject *object)
{
  g_clear_object (&TARE_SETTING_ROW (object)->state);

  G_OBJECT_CLASS (tare_setting_row_parent_class)->finalize (object);
}

static void
tare_setting_row_class_init (TareSettingRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tare_setting_row_finalize;
}

static void
tare_setting_row_init (TareSettingRow *self)
{
}
