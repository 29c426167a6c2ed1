/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "history/timeline.h"

static void
clear_moment (gpointer data)
{
  TareMoment *moment = data;

  g_free (moment->label);
  g_free (moment->commit);
}

static void
clear_machine (gpointer data)
{
  TareMachine *machine = data;

  g_free (machine->id);
  tare_result_set_unref (machine->description);
}

TareTimeline *
tare_timeline_new (void)
{
  TareTimeline *timeline = g_atomic_rc_box_new0 (TareTimeline);

  timeline->moments = g_array_new (FALSE, FALSE, sizeof (TareMoment));
  timeline->machines = g_array_new (FALSE, FALSE, sizeof (TareMachine));
  timeline->commits = g_ptr_array_new_with_free_func (g_free);
  g_array_set_clear_func (timeline->moments, clear_moment);
  g_array_set_clear_func (timeline->machines, clear_machine);
  return timeline;
}

TareTimeline *
tare_timeline_ref (const TareTimeline *timeline)
{
  return g_atomic_rc_box_acquire ((TareTimeline *) timeline);
}

static void
clear_timeline (gpointer data)
{
  TareTimeline *timeline = data;

  g_array_unref (timeline->moments);
  g_array_unref (timeline->machines);
  g_ptr_array_unref (timeline->commits);
}

void
tare_timeline_unref (TareTimeline *timeline)
{
  g_atomic_rc_box_release_full (timeline, clear_timeline);
}

guint
tare_timeline_take_moment (TareTimeline *timeline, TareMoment moment)
{
  return g_array_append_val (timeline->moments, moment)->len - 1;
}

guint
tare_timeline_ensure_machine (TareTimeline *timeline, const char *id, const TareResultSet *set)
{
  for (guint i = timeline->machines->len; i-- > 0;)
    if (g_strcmp0 (tare_timeline_get_machine (timeline, i)->id, id) == 0)
      return i;

  TareMachine machine = { g_strdup (id), tare_result_set_copy_description (set) };

  return g_array_append_val (timeline->machines, machine)->len - 1;
}
