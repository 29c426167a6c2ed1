/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/settings/rule-dialog.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/error.h"
#include "base/join.h"
#include "base/spelling.h"
#include "base/terminal.h"
#include "compare/policy/setting-keys.h"
#include "gui/widgets/dialog.h"
#include "gui/widgets/labels.h"
#include "wording/history.h"
#include "wording/names.h"
#include "wording/numbers.h"
#include "workspace/config/rule.h"
#include "workspace/project.h"
#include "workspace/session/saving.h"

#define BUDGET_HEADROOM 1.1

/* Later points move a finding's level a little, which should not undo its acceptance. */
#define FINDING_HEADROOM 1.1

#define TARE_TYPE_RULE_DIALOG (tare_rule_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TareRuleDialog, tare_rule_dialog, TARE, RULE_DIALOG, AdwWindow)

struct _TareRuleDialog
{
  AdwWindow parent_instance;

  TareState *state;
  TareRuleKind kind;
  char *name;
  char *metric;
  TareComparison *comparison; /* these two are NULL for a finding of a history */
  const TareRow *row;
  char *config_path; /* as it was when the dialog opened */

  GtkLabel *subject;
  GtkLabel *explanation;
  AdwPreferencesRow *percent_row;
  GtkSpinButton *percent;
  AdwPreferencesRow *text_row;
  AdwComboRow *partner_row;
  GtkStringList *partners;
  GtkLabel *preview;
  GtkLabel *problem;
};

G_DEFINE_FINAL_TYPE (TareRuleDialog, tare_rule_dialog, ADW_TYPE_WINDOW)

static const struct
{
  const char *key;
  const char *title;
  const char *explanation;
  const char *percent_title; /* NULL where it is not asked for */
  const char *text_title;
} kinds[TARE_N_RULE_KINDS] = {
  [TARE_RULE_ACCEPT] = { "accept", N_ ("Accept Regression"),
                         N_ ("An accepted regression stays visible, but fails no gate. A larger one still "
                             "does."),
                         N_ ("Accept up to, in percent"), N_ ("Reason") },
  [TARE_RULE_THRESHOLD] = { "threshold", N_ ("Set Threshold"),
                            N_ ("A smaller change in this row counts as neither a regression nor an "
                                "improvement."),
                            N_ ("Threshold, in percent") },
  [TARE_RULE_BUDGET] = { "budget", N_ ("Set Budget"),
                         N_ ("A budget is a fixed limit on the candidate’s typical run, whatever the "
                             "baseline is."),
                         NULL, N_ ("Budget, with its unit") },
  [TARE_RULE_RENAME] = { "was", N_ ("Follow a Rename"),
                         N_ ("The results under the new name are compared with those under the old one.") },
};

static double
get_worsening (const TareRow *row)
{
  return tare_row_orient (row, row->shown).change;
}

/* An added benchmark may be one that was removed, and the other way round. */
static gboolean
could_be_renamed (const TareRow *row, const TareRow *other)
{
  return ((row->verdict == TARE_VERDICT_ADDED && other->verdict == TARE_VERDICT_REMOVED)
          || (row->verdict == TARE_VERDICT_REMOVED && other->verdict == TARE_VERDICT_ADDED))
         && !g_str_equal (row->name, other->name);
}

gboolean
tare_rule_kind_suits (TareRuleKind kind, const TareComparison *comparison, const TareRow *row)
{
  if (kind == TARE_RULE_ACCEPT)
    return row->verdict == TARE_VERDICT_REGRESSION && isfinite (get_worsening (row));
  if (kind != TARE_RULE_RENAME)
    return row->series[TARE_SIDE_CANDIDATE] != NULL;
  if (row->verdict == TARE_VERDICT_ADDED || row->verdict == TARE_VERDICT_REMOVED)
    for (guint i = 0; i < comparison->n_rows; i++)
      if (could_be_renamed (row, &comparison->rows[i]))
        return TRUE;
  return FALSE;
}

static const char *
get_partner (TareRuleDialog *self)
{
  return gtk_string_list_get_string (self->partners, adw_combo_row_get_selected (self->partner_row));
}

static char *
copy_text (TareRuleDialog *self)
{
  return g_strstrip (
      g_strdelimit (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->text_row))), "\t\r\n", ' '));
}

static char *
make_value (TareRuleDialog *self)
{
  char percent[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *text = copy_text (self);

  g_ascii_formatd (percent, sizeof percent, "%.9g", gtk_spin_button_get_value (self->percent));
  if (self->kind == TARE_RULE_RENAME)
    return g_strdup (self->row->verdict == TARE_VERDICT_ADDED ? get_partner (self) : self->row->name);
  if (self->kind == TARE_RULE_BUDGET)
    return g_steal_pointer (&text);
  return g_strchomp (g_strdup_printf ("%s%% %s", percent, text));
}

static TareRule
make_rule (TareRuleDialog *self, const char *value)
{
  gboolean is_rename = self->kind == TARE_RULE_RENAME;

  return (TareRule){ is_rename && self->row->verdict == TARE_VERDICT_REMOVED ? get_partner (self)
                                                                             : self->name,
                     is_rename || *self->metric == '\0' ? NULL : self->metric, kinds[self->kind].key, value };
}

/* A bare number would be in ns or bytes, which is seldom what is meant. */
static gboolean
check_budget (const TareRow *row, const char *value, GError **error)
{
  g_autoptr (GStringChunk) strings = g_string_chunk_new (16);
  TareSettings settings = *row->settings;

  if (!tare_setting_key_parse (tare_setting_key_find ("budget", NULL, NULL), value, strings, &settings,
                               error))
    return FALSE;
  if (!isnan (tare_quantity_in_unit (settings.budget, row->unit))
      && (*settings.budget.unit != '\0' || !(tare_unit_is_time (row->unit) || tare_unit_is_size (row->unit))))
    return TRUE;
  g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE, _ ("Give a unit that suits this row, such as “%s”."),
               tare_display_unit_choose (row->level[TARE_SIDE_CANDIDATE], row->unit).symbol);
  return FALSE;
}

static char *
warn_of_others (const TareComparison *comparison, const char *name)
{
  g_autofree char *glob = tare_rule_make_glob (name);
  g_autoptr (GPatternSpec) pattern = g_pattern_spec_new (glob);

  for (const TareRow *row = comparison->rows; row < comparison->rows + comparison->n_rows; row++)
    if (!g_str_equal (row->name, name) && g_pattern_spec_match_string (pattern, row->name))
      return g_strdup_printf (_ ("In tare.ini “?” stands for any character, so this also applies to “%s”."),
                              row->name);
  return NULL;
}

static void
update (TareRuleDialog *self)
{
  if (self->name == NULL)
    return;

  g_autofree char *value = make_value (self);
  g_autofree char *text = copy_text (self);
  TareRule rule = make_rule (self, value);
  gboolean is_complete = kinds[self->kind].text_title == NULL || *text != '\0';
  g_autoptr (GError) error = NULL;
  g_autofree char *warning = self->comparison != NULL ? warn_of_others (self->comparison, rule.name) : NULL;
  g_autofree char *section = NULL;

  if (self->kind != TARE_RULE_BUDGET || (is_complete && check_budget (self->row, value, &error)))
    section = tare_rule_add (&rule, "", TARE_CONFIG_NAME, &error);
  if (section != NULL)
    gtk_label_set_text (self->preview, g_strchomp (section));
  tare_label_show (self->problem, error != NULL ? error->message : warning, NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "rule.save", is_complete && section != NULL);
}

static void
on_saved (gpointer owner, TareWork *work)
{
  TareRuleDialog *self = owner;
  g_autofree char *name = g_filename_display_basename (self->config_path);

  if (work->error != NULL)
    {
      if (gtk_widget_get_visible (GTK_WIDGET (self)))
        tare_label_show (self->problem, work->error->message, NULL);
      else
        tare_state_report_error (self->state, work->error);
      return;
    }
  tare_state_refresh (self->state);
  tare_dialog_announce (NULL, self->state, _ ("Saved “%s”"), name);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TareRuleDialog *self = TARE_RULE_DIALOG (widget);

  gtk_spin_button_update (self->percent);

  g_autofree char *value = make_value (self);
  TareRule rule = make_rule (self, value);

  tare_state_save_rule (self->state, &rule, self->config_path, on_saved, self);
}

static void
on_entered (TareRuleDialog *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "rule.save", NULL);
}

/* The far end of the interval, so that the next run's noise does not undo the acceptance. */
static void
suggest_acceptance (TareRuleDialog *self)
{
  const TareRow *row = self->row;
  double far_end = ceil (100 * fmax (tare_row_orient (row, row->shown).high, get_worsening (row)));

  gtk_spin_button_set_value (self->percent, row->is_accepted ? 100 * row->settings->accept : far_end);
  if (row->settings->accept_reason != NULL)
    gtk_editable_set_text (GTK_EDITABLE (self->text_row), row->settings->accept_reason);
}

static void
suggest_budget (TareRuleDialog *self)
{
  const TareRow *row = self->row;
  double headroom = row->better == TARE_BETTER_HIGHER ? 1 / BUDGET_HEADROOM : BUDGET_HEADROOM;
  double limit = isnan (row->budget.limit) ? row->level[TARE_SIDE_CANDIDATE] * headroom : row->budget.limit;
  TareDisplayUnit unit = tare_display_unit_choose (limit, row->unit);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (!(limit >= 0))
    return;
  g_ascii_formatd (digits, sizeof digits, isnan (row->budget.limit) ? "%.3g" : "%.9g", limit / unit.factor);

  /* Once more, to spell out an exponent. */
  g_ascii_formatd (digits, sizeof digits, "%.15g", g_ascii_strtod (digits, NULL));

  g_autofree char *text = g_strchomp (g_strjoin (" ", digits, unit.symbol, NULL));

  gtk_editable_set_text (GTK_EDITABLE (self->text_row), text);
}

static void
suggest_partners (TareRuleDialog *self)
{
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);
  const TareComparison *comparison = self->comparison;
  TareNearestWord nearest = { 0 };
  guint position = 0;

  for (const TareRow *other = comparison->rows; other < comparison->rows + comparison->n_rows; other++)
    if (could_be_renamed (self->row, other) && g_hash_table_add (listed, (gpointer) other->name))
      {
        gtk_string_list_append (self->partners, other->name);
        tare_nearest_word_offer (&nearest, self->row->name, other->name);
        if (nearest.word == other->name)
          position = g_hash_table_size (listed) - 1;
      }
  adw_combo_row_set_selected (self->partner_row, position);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->partner_row),
                                 self->row->verdict == TARE_VERDICT_ADDED ? _ ("Old name") : _ ("New name"));
}

static void
offer_row (AdwPreferencesRow *row, const char *title)
{
  gtk_widget_set_visible (GTK_WIDGET (row), title != NULL);
  if (title != NULL)
    adw_preferences_row_set_title (row, _ (title));
}

static TareRuleDialog *
new_dialog (GtkWindow *parent, TareState *state, TareRuleKind kind, const char *name, const char *metric)
{
  TareRuleDialog *self =
      g_object_new (TARE_TYPE_RULE_DIALOG, "transient-for", parent, "title", _ (kinds[kind].title), NULL);
  g_autoptr (TareRequest) request = tare_state_copy_request (state);

  self->state = g_object_ref (state);
  self->kind = kind;
  self->config_path = g_strdup (tare_request_get_config_path (request));

  gtk_label_set_text (self->explanation, _ (kinds[kind].explanation));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->preview), self->config_path);
  offer_row (self->percent_row, kinds[kind].percent_title);
  offer_row (self->text_row, kinds[kind].text_title);
  gtk_widget_set_visible (GTK_WIDGET (self->partner_row), kind == TARE_RULE_RENAME);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->percent), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  adw_preferences_row_get_title (self->percent_row), -1);
  self->name = g_strdup (name);
  self->metric = g_strdup (metric);
  return self;
}

static void
present (TareRuleDialog *self, const char *subject)
{
  gtk_label_set_text (self->subject, subject);
  update (self);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (self->kind == TARE_RULE_THRESHOLD ? GTK_WIDGET (self->percent)
                         : self->kind == TARE_RULE_RENAME  ? GTK_WIDGET (self->partner_row)
                                                           : GTK_WIDGET (self->text_row));
}

void
tare_rule_dialog_present (GtkWindow *parent, TareState *state, TareRuleKind kind,
                          const TareComparison *comparison, const TareRow *row)
{
  TareRuleDialog *self = new_dialog (parent, state, kind, row->name, row->metric);
  g_autofree char *subject = tare_join (TARE_PART_SEPARATOR, row->name,
                                        kind != TARE_RULE_RENAME ? tare_row_get_telling_metric (row) : NULL);

  self->comparison = tare_comparison_ref (comparison);
  self->row = row;
  if (kind == TARE_RULE_ACCEPT)
    suggest_acceptance (self);
  else if (kind == TARE_RULE_THRESHOLD)
    gtk_spin_button_set_value (self->percent, 100 * row->settings->threshold);
  else if (kind == TARE_RULE_BUDGET)
    suggest_budget (self);
  else
    suggest_partners (self);
  present (self, subject);
}

void
tare_rule_dialog_present_finding (GtkWindow *parent, TareState *state, const TareTrend *trend,
                                  const TareTrendFinding *finding)
{
  TareRuleDialog *self = new_dialog (parent, state, TARE_RULE_ACCEPT, trend->name, trend->metric);
  g_autofree char *subject = tare_trend_format_title (trend, TRUE);

  gtk_spin_button_set_value (self->percent, ceil (100 * fabs (finding->change) * FINDING_HEADROOM));
  if (trend->accept_reason != NULL)
    gtk_editable_set_text (GTK_EDITABLE (self->text_row), trend->accept_reason);
  present (self, subject);
}

static void
tare_rule_dialog_dispose (GObject *object)
{
  g_clear_pointer (&TARE_RULE_DIALOG (object)->name, g_free);
  G_OBJECT_CLASS (tare_rule_dialog_parent_class)->dispose (object);
}

static void
tare_rule_dialog_finalize (GObject *object)
{
  TareRuleDialog *self = TARE_RULE_DIALOG (object);

  g_clear_object (&self->state);
  g_clear_pointer (&self->comparison, tare_comparison_unref);
  g_free (self->metric);
  g_free (self->config_path);
  G_OBJECT_CLASS (tare_rule_dialog_parent_class)->finalize (object);
}

static void
tare_rule_dialog_class_init (TareRuleDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tare_rule_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = tare_rule_dialog_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/settings/rule-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TareRuleDialog, subject);
  gtk_widget_class_bind_template_child (widget_class, TareRuleDialog, explanation);
  gtk_widget_class_bind_template_child (widget_class, TareRuleDialog, percent_row);
  gtk_widget_class_bind_template_child (widget_class, TareRuleDialog, percent);
  gtk_widget_class_bind_template_child (widget_class, TareRuleDialog, text_row);
  gtk_widget_class_bind_template_child (widget_class, TareRuleDialog, partner_row);
  gtk_widget_class_bind_template_child (widget_class, TareRuleDialog, partners);
  gtk_widget_class_bind_template_child (widget_class, TareRuleDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, TareRuleDialog, problem);
  gtk_widget_class_bind_template_callback (widget_class, update);

  gtk_widget_class_install_action (widget_class, "rule.save", NULL, save);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
tare_rule_dialog_init (TareRuleDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  /* Before GTK 4.14 only the text inside a spin button tells of Enter. */
  g_signal_connect_swapped (gtk_editable_get_delegate (GTK_EDITABLE (self->percent)), "activate",
                            G_CALLBACK (on_entered), self);
  g_signal_connect_swapped (self->text_row, "entry-activated", G_CALLBACK (on_entered), self);
}
