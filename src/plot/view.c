/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/view.h"

#include <glib/gi18n.h>

static const struct
{
  const char *id;
  const char *title;
} views[TARE_N_VIEWS] = {
  { "distribution", N_ ("Distribution") }, { "percentiles", N_ ("Percentiles") },
  { "run-order", N_ ("Run Order") },       { "pairs", N_ ("Pairs") },
  { "scaling", N_ ("Scaling") },           { "trend", N_ ("Trend") },
};

const char *
tare_view_to_id (TareView view)
{
  return views[view].id;
}

gboolean
tare_view_from_id (const char *id, TareView *view)
{
  for (TareView each = 0; each < TARE_N_VIEWS; each++)
    if (g_str_equal (id, views[each].id))
      {
        *view = each;
        return TRUE;
      }
  return FALSE;
}

const char *
tare_view_get_title (TareView view)
{
  return _ (views[view].title);
}
