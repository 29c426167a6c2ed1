/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "store/suites.h"

typedef struct
{
  guint n_shared;
  guint n_akin;
  guint n_loose; /* shared although their parameters differ, since neither side has a namesake */
} Overlap;

static Overlap
measure_overlap (const TareChecklist *checklist, const TareResultSet *names)
{
  g_auto (TareChecklistMatch) match = tare_checklist_match (checklist, names);
  Overlap overlap = { .n_akin = match.n_akin };

  for (guint i = 0; i < names->series->len; i++)
    {
      const TareSeries *series = tare_result_set_get_series (names, i);
      const TareSeries *wanted = tare_checklist_match_find (&match, series);

      if (wanted == NULL || series->failure != NULL)
        {
          overlap.n_akin += wanted != NULL;
          continue;
        }
      overlap.n_shared++;
      overlap.n_loose += series->identity != NULL && wanted->identity != NULL
                         && !tare_identity_equal (series->identity, wanted->identity);
    }
  return overlap;
}

/* A run of one job alone passes for any other job, so it yields to an older run that tells them apart. */
static gboolean
beats (Overlap older, Overlap newer)
{
  if (older.n_shared != newer.n_shared)
    return older.n_shared > newer.n_shared;
  return older.n_akin > newer.n_akin && (older.n_shared == 0 || older.n_loose < newer.n_loose);
}

const TareStanding *
tare_suites_find (TareStandings *standings, const TareChecklist *checklist)
{
  const TareStanding *found = NULL;
  Overlap best = { 0 };

  for (guint i = 0; best.n_shared < checklist->set->series->len || best.n_loose > 0; i++)
    {
      const TareStanding *standing = tare_standings_get (standings, i);

      if (standing == NULL)
        break;
      if (standing->n_series <= best.n_shared)
        continue;

      g_autoptr (TareResultSet) names = tare_standings_load_names (standings, standing);
      Overlap overlap = measure_overlap (checklist, names);

      if (beats (overlap, best))
        {
          found = standing;
          best = overlap;
        }
    }
  return found;
}

gboolean
tare_suites_overlap (const TareChecklist *checklist, const TareResultSet *names)
{
  Overlap overlap = measure_overlap (checklist, names);

  return overlap.n_shared > 0 || overlap.n_akin > 0;
}

gint64
tare_suites_find_baseline (TareTransaction *transaction, const TareResultSet *set)
{
  g_autoptr (TareStandings) standings = tare_standings_load (transaction, set);
  g_autoptr (TareChecklist) checklist = tare_checklist_new (set);
  const TareStanding *found =
      set != NULL ? tare_suites_find (standings, checklist) : tare_standings_get (standings, 0);

  return found != NULL ? found->set_id : 0;
}
