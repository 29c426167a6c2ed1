/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/phrases.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "wording/numbers.h"

/* A stack trace belongs in the harness's own output. */
#define LONGEST_MESSAGE 200

TarePhrases *
tare_phrases_new (void)
{
  return g_ptr_array_new_with_free_func (g_free);
}

const char *
tare_phrases_keep (TarePhrases *phrases, char *text)
{
  g_ptr_array_add (phrases, text);
  return text;
}

const char *
tare_phrases_value (TarePhrases *phrases, double value, const char *unit)
{
  return tare_phrases_keep (phrases, tare_format_value (value, unit));
}

const char *
tare_phrases_share (TarePhrases *phrases, double fraction)
{
  return tare_phrases_keep (phrases, tare_format_share (fraction));
}

const char *
tare_phrases_change (TarePhrases *phrases, double fraction)
{
  return tare_phrases_keep (phrases, tare_format_change (fraction));
}

const char *
tare_phrases_message (TarePhrases *phrases, const char *message)
{
  const char *start = message + strspn (message, " \t\r\n");
  gsize length = strcspn (start, "\r\n");
  g_autofree char *line = g_utf8_make_valid (start, (gssize) length);

  if (g_utf8_strlen (line, -1) > LONGEST_MESSAGE)
    *g_utf8_offset_to_pointer (line, LONGEST_MESSAGE) = '\0';
  return tare_phrases_keep (phrases, g_strconcat (line, strlen (line) < length ? "…" : "", NULL));
}

static char *
describe_one_way (const char *size, gboolean is_time, gboolean is_up)
{
  /* Translators: this and the next three complete "The candidate is …". %s is "22%" or "19% to 25%". */
  if (is_time)
    return is_up ? g_strdup_printf (_ ("%s slower"), size) : g_strdup_printf (_ ("%s faster"), size);
  return is_up ? g_strdup_printf (_ ("%s higher"), size) : g_strdup_printf (_ ("%s lower"), size);
}

const char *
tare_phrases_amount (TarePhrases *phrases, const TareRow *row, TareInterval interval)
{
  gboolean is_time = tare_unit_is_time (row->unit) && row->better == TARE_BETTER_LOWER;
  double low = isnan (interval.low) ? interval.change : interval.low;
  double high = isnan (interval.high) ? interval.change : interval.high;
  const char *from = tare_phrases_share (phrases, fabs (low)),
             *to = tare_phrases_share (phrases, fabs (high));

  if (low == 0 && high == 0)
    return _ ("unchanged");
  if (low < 0 && high > 0)
    return tare_phrases_keep (phrases,
                              is_time ? g_strdup_printf (_ ("between %s faster and %s slower"), from, to)
                                      : g_strdup_printf (_ ("between %s lower and %s higher"), from, to));

  gboolean is_up = high > 0;
  g_autofree char *size = g_str_equal (from, to)
                              ? g_strdup (from)
                              : g_strdup_printf (_ ("%s to %s"), is_up ? from : to, is_up ? to : from);

  return tare_phrases_keep (phrases, describe_one_way (size, is_time, is_up));
}
