/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/functions.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/terminal.h"
#include "model/unit.h"
#include "wording/numbers.h"

#define TOOLTIP_NAME_WIDTH 400

char *
tare_function_format_name (const TareFunction *function)
{
  gboolean is_vague =
      g_str_equal (function->name, TARE_UNKNOWN_FUNCTION) || g_str_equal (function->name, "(anonymous)");
  g_autofree char *name = (is_vague || function->has_namesake) && *function->place != '\0'
                              ? g_strdup_printf ("%s (%s)", function->name, function->place)
                              : g_strdup (function->name);

  return tare_terminal_escape (name);
}

static const char *
get_unit (const TareExplanation *explanation)
{
  const char *unit = explanation->profiles->unit;

  if (g_str_equal (unit, TARE_UNIT_SAMPLES))
    return _ ("samples");
  return g_str_equal (unit, TARE_UNIT_INSTRUCTIONS) ? _ ("instructions") : unit;
}

static gboolean
is_time (const TareExplanation *explanation)
{
  return tare_unit_is_time (explanation->profiles->unit);
}

const char *
tare_phrases_amount (TarePhrases *phrases, const TareExplanation *explanation, double amount)
{
  return tare_phrases_value (phrases, amount, get_unit (explanation));
}

const char *
tare_cause_column_get_title (TareCauseColumn column)
{
  static const char *const titles[] = { N_ ("Function"), N_ ("Before"), N_ ("After"), N_ ("Growth"),
                                        /* xgettext:no-c-format */
                                        N_ ("95% interval"), N_ ("Change"), N_ ("Share"),
                                        N_ ("Called from") };

  return gettext (titles[column]);
}

const char *
tare_cause_column_get_meaning (TareCauseColumn column)
{
  static const char *const meanings[] = {
    N_ ("The function, without its line or address"),
    N_ ("What the function cost before the change, in a mean run"),
    N_ ("What the function cost after the change, in a mean run"),
    N_ ("What the function added to a mean run"),
    /* xgettext:no-c-format */
    N_ ("The growth lies in this interval, with 95% confidence"),
    N_ ("The growth relative to the function itself"),
    N_ ("Its part of the growth of the whole profile"),
    N_ ("The caller through which it changed most"),
  };

  return gettext (meanings[column]);
}

const char *
tare_function_shift_get_title (TareFunctionShift shift)
{
  static const char *const titles[] = { N_ ("All else"), N_ ("Took longer"), N_ ("Took less") };

  return gettext (titles[shift]);
}

char *
tare_explanation_format_heading (const TareExplanation *explanation, TareCauseColumn column)
{
  if (column != TARE_CAUSE_COLUMN_FUNCTION || is_time (explanation))
    return g_strdup (tare_cause_column_get_title (column));
  /* Translators: the heading of a table whose figures are in a unit such as "samples". */
  return g_strdup_printf (_ ("Function (in %s)"), get_unit (explanation));
}

char *
tare_explanation_format_section (const TareExplanation *explanation, TareFunctionShift shift)
{
  const char *title =
      shift == TARE_FUNCTION_STEADY ? _ ("Not beyond noise") : tare_function_shift_get_title (shift);

  if (shift == TARE_FUNCTION_STEADY && explanation->test == TARE_PROFILE_TEST_NONE)
    title = _ ("Hardly changed");
  /* Translators: a title such as "Took longer", and a unit such as "samples". */
  return is_time (explanation) ? g_strdup (title)
                               : g_strdup_printf (_ ("%s (in %s)"), title, get_unit (explanation));
}

char *
tare_describe_omitted_functions (guint n_omitted)
{
  return g_strdup_printf (ngettext ("%'u more function changed. JSON lists all.",
                                    "%'u more functions changed. JSON lists all.", n_omitted),
                          n_omitted);
}

static char *
format_change (const double *amounts)
{
  if (amounts[0] == 0 || amounts[1] == 0)
    return g_strdup (amounts[0] == 0 ? _ ("new") : _ ("gone"));
  return tare_format_change (amounts[1] / amounts[0] - 1);
}

char *
tare_explanation_format_cell (const TareExplanation *explanation, const TareFunctionChange *change,
                              TareCauseColumn column)
{
  const char *unit = is_time (explanation) ? "ns" : "";
  double share = tare_explanation_get_share (explanation, change);

  switch (column)
    {
    case TARE_CAUSE_COLUMN_FUNCTION:
      return tare_function_format_name (change->function);
    case TARE_CAUSE_COLUMN_BEFORE:
    case TARE_CAUSE_COLUMN_AFTER:
      return tare_format_value (change->mean[column == TARE_CAUSE_COLUMN_AFTER], unit);
    case TARE_CAUSE_COLUMN_ADDED:
      return tare_format_difference (change->added, unit);
    case TARE_CAUSE_COLUMN_INTERVAL:
      return isnan (change->low) ? NULL
                                 : tare_format_span (tare_format_difference (change->low, unit),
                                                     tare_format_difference (change->high, unit));
    case TARE_CAUSE_COLUMN_CHANGE:
      return format_change (change->mean);
    case TARE_CAUSE_COLUMN_SHARE:
      return change->shift == TARE_FUNCTION_SLOWER && !isnan (share) ? tare_format_whole_share (share) : NULL;
    case TARE_CAUSE_COLUMN_CALLER:
    case TARE_N_CAUSE_COLUMNS:
    default:
      return change->caller.function != NULL ? tare_function_format_name (change->caller.function) : NULL;
    }
}

char *
tare_call_frame_format_name (const TareCallFrame *frame)
{
  return frame->function != NULL ? tare_function_format_name (frame->function) : g_strdup (_ ("Everything"));
}

static void
append_amounts (GString *text, const TareExplanation *explanation, const char *title, const double *amounts)
{
  g_autoptr (TarePhrases) phrases = tare_phrases_new ();

  if (amounts[0] + amounts[1] > 0)
    /* Translators: a title such as "By itself", two amounts such as "12 ms", and the change between them. */
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("%s: %s → %s (%s)"), title,
                            tare_phrases_amount (phrases, explanation, amounts[0]),
                            tare_phrases_amount (phrases, explanation, amounts[1]),
                            tare_phrases_keep (phrases, format_change (amounts)));
}

char *
tare_call_frame_describe (const TareExplanation *explanation, const TareCallFrame *frame)
{
  g_autofree char *name = tare_call_frame_format_name (frame);
  g_autofree char *heading = tare_terminal_shorten (name, TOOLTIP_NAME_WIDTH);
  GString *text = g_string_new (heading);
  const char *finding = NULL;

  if (frame->total[0] != frame->self[0] || frame->total[1] != frame->self[1])
    append_amounts (text, explanation, _ ("With its calls"), frame->total);
  append_amounts (text, explanation, _ ("By itself"), frame->self);
  if (frame->shift != TARE_FUNCTION_STEADY)
    finding = frame->shift == TARE_FUNCTION_SLOWER ? _ ("It took longer beyond noise.")
                                                   : _ ("It took less beyond noise.");
  else if (frame->leads_to != TARE_FUNCTION_STEADY)
    finding = frame->leads_to == TARE_FUNCTION_SLOWER ? _ ("It leads to a function that took longer.")
                                                      : _ ("It leads to a function that took less.");
  if (finding != NULL)
    g_string_append (g_string_append_c (text, '\n'), finding);
  return g_string_free (text, FALSE);
}

char *
tare_explanation_describe_matches (const TareExplanation *explanation, const double total[TARE_N_SIDES])
{
  GString *text = g_string_new (NULL);

  append_amounts (text, explanation, _ ("Matches"), total);
  return g_strchug (g_string_free (text, FALSE));
}
