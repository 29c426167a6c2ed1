/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/certainty.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *symbol;
  const char *title;
  TareTone tone;
} Label;

static const Label *
get_label (TareVerdict verdict, TareCertainty certainty)
{
  static const Label regressions[TARE_N_CERTAINTIES] = {
    [TARE_CERTAINTY_CONFIRMED] = { "▲", N_ ("Regression"), TARE_TONE_RED },
    [TARE_CERTAINTY_LIKELY] = { "△", N_ ("Likely regression"), TARE_TONE_AMBER },
    [TARE_CERTAINTY_POSSIBLE] = { "▵", N_ ("Possible regression"), TARE_TONE_GREY },
  };
  static const Label improvements[TARE_N_CERTAINTIES] = {
    [TARE_CERTAINTY_CONFIRMED] = { "▼", N_ ("Improvement"), TARE_TONE_GREEN },
    [TARE_CERTAINTY_LIKELY] = { "▽", N_ ("Likely improvement"), TARE_TONE_GREEN },
    [TARE_CERTAINTY_POSSIBLE] = { "▿", N_ ("Possible improvement"), TARE_TONE_GREY },
  };

  return verdict == TARE_VERDICT_REGRESSION ? &regressions[certainty] : &improvements[certainty];
}

const char *
tare_change_get_title (TareVerdict verdict, TareCertainty certainty)
{
  return _ (get_label (verdict, certainty)->title);
}

const char *
tare_change_get_symbol (TareVerdict verdict, TareCertainty certainty)
{
  return get_label (verdict, certainty)->symbol;
}

TareTone
tare_change_get_tone (TareVerdict verdict, TareCertainty certainty)
{
  return get_label (verdict, certainty)->tone;
}

char *
tare_change_describe_count (TareVerdict verdict, TareCertainty certainty, guint count)
{
  gboolean is_worse = verdict == TARE_VERDICT_REGRESSION;

  if (certainty == TARE_CERTAINTY_LIKELY)
    return g_strdup_printf (is_worse ? ngettext ("%'u likely regression", "%'u likely regressions", count)
                                     : ngettext ("%'u likely improvement", "%'u likely improvements", count),
                            count);
  if (certainty == TARE_CERTAINTY_POSSIBLE)
    return g_strdup_printf (is_worse
                                ? ngettext ("%'u possible regression", "%'u possible regressions", count)
                                : ngettext ("%'u possible improvement", "%'u possible improvements", count),
                            count);
  return g_strdup_printf (is_worse ? ngettext ("%'u regression", "%'u regressions", count)
                                   : ngettext ("%'u improvement", "%'u improvements", count),
                          count);
}

TareTone
tare_row_get_tone (const TareRow *row)
{
  if (tare_row_is_failed (row))
    return TARE_TONE_RED;
  if (row->is_accepted)
    return TARE_TONE_GREY;
  if (tare_row_is_change (row))
    return tare_change_get_tone (row->verdict, row->certainty);
  if (tare_row_is_led_by_tail (row) || row->verdict == TARE_VERDICT_INCOMPARABLE
      || row->verdict == TARE_VERDICT_REMOVED)
    return TARE_TONE_AMBER;
  return row->verdict == TARE_VERDICT_NONE ? TARE_TONE_PLAIN : TARE_TONE_GREY;
}

const char *
tare_row_get_control_doubt (const TareRow *row)
{
  if (row->doubt != TARE_DOUBT_CONTROL)
    return NULL;
  return row->is_moved_control ? _ ("this is a control") : _ ("a control moved as much");
}

static const char *
explain_possible (const TareRow *row)
{
  if (row->doubt == TARE_DOUBT_ALONE)
    return _ ("It is only possible, as there are no other rows or earlier runs to hold one run against.");
  if (row->doubt == TARE_DOUBT_NOISE)
    return _ ("It is only possible, as other rows, earlier runs or its own samples moved as much.");
  return row->is_moved_control
             ? _ ("It is only possible, as this is a control, which no change should touch.")
             : _ ("It is only possible, as a control moved as much.");
}

static const char *
explain_likely (const TareRow *row)
{
  if (row->evidence != TARE_EVIDENCE_SINGLE_RUN)
    return _ ("It is likely, as repeated runs agree, but they are not known to be interleaved.");
  if (row->screen.passed == TARE_SCREEN_TEST_SUITE)
    return _ ("It is likely, as it moved further than the other benchmarks did.");
  if (row->screen.passed == TARE_SCREEN_TEST_HISTORY)
    return _ ("It is likely, as it moved further than its earlier runs did.");
  return _ ("It is likely, as it moved too far for one run’s luck.");
}

const char *
tare_row_explain_certainty (const TareRow *row)
{
  switch (row->certainty)
    {
    case TARE_CERTAINTY_CONFIRMED:
      return row->evidence == TARE_EVIDENCE_EXACT
                 ? _ ("It is confirmed, as these values do not vary from run to run.")
                 : _ ("It is confirmed by paired runs, in which the machine’s drift cancels out.");
    case TARE_CERTAINTY_LIKELY:
      return explain_likely (row);
    case TARE_CERTAINTY_POSSIBLE:
      return explain_possible (row);
    default:
      return NULL;
    }
}
