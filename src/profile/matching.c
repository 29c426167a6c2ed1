/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "profile/matching.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/error.h"
#include "base/hash.h"
#include "profile/hash-index.h"
#include "stats/order.h"

/* Estimates of one rate differ by less. */
#define SAME_RATE_FACTOR 1.8

/* Where a name was last seen with a place. */
typedef struct
{
  guint run; /* from 1 */
  gboolean has_namesake;
} NameSighting;

static const TareFunction *
get_function (const TareMatchedRun *run, guint index)
{
  return &g_array_index (run->profile->functions, TareFunction, index);
}

/* Gives each name an index. @places receives the sides that each place occurs on, as cleared bits. */
static void
match_names (TareMatchedProfiles *matched, GArray *sightings, TareHashIndex *places)
{
  g_auto (TareHashIndex) names = { 0 };

  for (guint r = 0; r < matched->n_runs; r++)
    for (guint i = 0; i < matched->runs[r].profile->functions->len; i++)
      {
        const TareFunction *function = get_function (&matched->runs[r], i);
        guint32 *index = tare_hash_index_claim (&names, tare_hash_text (0, function->name));

        if (*index == TARE_NO_INDEX)
          {
            TareFunction common = { function->name, "" };

            *index = matched->functions->len;
            g_array_append_val (matched->functions, common);
            g_array_set_size (sightings, matched->functions->len);
          }
        matched->runs[r].functions[i] = *index;
        if (*function->place == '\0')
          continue;

        NameSighting *sighting = &g_array_index (sightings, NameSighting, *index);

        sighting->has_namesake |= sighting->run == r + 1;
        sighting->run = r + 1;
        *tare_hash_index_claim (places, tare_hash_text (0, function->place)) &=
            ~(1U << matched->runs[r].side);
      }
}

/* Two builds are often two files, so a place counts only where it parts namesakes and both sides have it. */
static void
match_functions (TareMatchedProfiles *matched)
{
  g_autoptr (GArray) sightings = g_array_new (FALSE, TRUE, sizeof (NameSighting));
  g_auto (TareHashIndex) places = { 0 }, namesakes = { 0 };

  match_names (matched, sightings, &places);
  for (TareMatchedRun *run = matched->runs; run < matched->runs + matched->n_runs; run++)
    for (guint i = 0; i < run->profile->functions->len; i++)
      {
        const TareFunction *function = get_function (run, i);
        gboolean has_namesake = g_array_index (sightings, NameSighting, run->functions[i]).has_namesake;
        guint64 place = has_namesake ? tare_hash_text (0, function->place) : 0;

        if (has_namesake && (tare_hash_index_find (&places, place) & 3) == 0)
          {
            guint32 *index = tare_hash_index_claim (&namesakes, tare_hash_word (place, run->functions[i]));

            if (*index == TARE_NO_INDEX)
              {
                *index = matched->functions->len;
                g_array_append_val (matched->functions, *function);
              }
            run->functions[i] = *index;
          }

        TareFunction *common = &g_array_index (matched->functions, TareFunction, run->functions[i]);

        common->has_namesake = has_namesake;
        if (*function->place != '\0')
          common->place = function->place;
        if (function->author != TARE_AUTHOR_UNKNOWN)
          common->author = function->author;
      }
}

static double
find_median_worth (const TareMatchedRun *runs, guint n)
{
  g_autofree double *worths = g_new (double, n);

  for (guint i = 0; i < n; i++)
    worths[i] = runs[i].profile->worth;
  return tare_select_quantile (worths, n, 0.5);
}

/* Counts are tested as they are where the rate is the same. Else they go by the coarsest rate, so that none
 * looks more certain than it is. */
static void
match_worths (TareMatchedProfiles *matched)
{
  guint n_before = matched->n_side_runs[TARE_SIDE_BASELINE];
  double ratio = find_median_worth (matched->runs, n_before)
                 / find_median_worth (matched->runs + n_before, matched->n_runs - n_before);
  gboolean is_same_rate =
      matched->runs[0].profile->is_worth_estimated && fabs (log (ratio)) < log (SAME_RATE_FACTOR);

  matched->worth = find_median_worth (matched->runs, matched->n_runs);
  for (guint i = 0; i < matched->n_runs && !is_same_rate; i++)
    if (matched->runs[i].profile->total > 0)
      matched->worth = fmax (matched->worth, matched->runs[i].profile->worth);
  for (guint i = 0; i < matched->n_runs; i++)
    matched->runs[i].scale = is_same_rate ? 1 : matched->runs[i].profile->worth / matched->worth;
}

static gboolean
check_alike (const TareProfile *first, const TareProfile *other, GError **error)
{
  if (first->format != other->format)
    g_set_error (
        error, TARE_ERROR, TARE_ERROR_CONFLICT,
        _ ("Some of the profiles are in the format “%s” and some in “%s”. Record all with one profiler."),
        tare_profile_format_to_id (first->format), tare_profile_format_to_id (other->format));
  else if (!g_str_equal (first->unit, other->unit))
    g_set_error (error, TARE_ERROR, TARE_ERROR_CONFLICT,
                 _ ("Some of the profiles count “%s” and some “%s”. Record all in the same way."),
                 first->unit, other->unit);
  else
    return TRUE;
  return FALSE;
}

TareMatchedProfiles *
tare_profiles_match (const TareProfileRuns *runs, double rate, GError **error)
{
  g_return_val_if_fail (runs->profiles[0]->len > 0 && runs->profiles[1]->len > 0, NULL);

  g_autoptr (TareMatchedProfiles) matched = g_new0 (TareMatchedProfiles, 1);
  const TareProfile *first = g_ptr_array_index (runs->profiles[0], 0);

  matched->runs = g_new0 (TareMatchedRun, runs->profiles[0]->len + runs->profiles[1]->len);
  matched->functions = g_array_new (FALSE, FALSE, sizeof (TareFunction));
  matched->format = first->format;
  matched->unit = first->unit;
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    for (guint i = 0; i < runs->profiles[side]->len; i++)
      {
        const TareProfile *profile = g_ptr_array_index (runs->profiles[side], i);

        if (!check_alike (first, profile, error))
          return NULL;
        matched->runs[matched->n_runs++] =
            (TareMatchedRun){ tare_profile_ref (profile), side, g_new (guint32, profile->functions->len) };
        matched->n_side_runs[side]++;
      }
  match_functions (matched);
  match_worths (matched);
  if (rate > 0 && g_str_equal (matched->unit, TARE_UNIT_SAMPLES))
    {
      matched->unit = "ns";
      matched->worth *= 1e9 / rate;
    }
  for (TareMatchedRun *run = matched->runs; run < matched->runs + matched->n_runs; run++)
    run->share = run->scale * matched->worth / matched->n_side_runs[run->side];
  return g_steal_pointer (&matched);
}

void
tare_matched_profiles_free (TareMatchedProfiles *matched)
{
  for (guint i = 0; i < matched->n_runs; i++)
    {
      tare_profile_unref (matched->runs[i].profile);
      g_free (matched->runs[i].functions);
    }
  g_free (matched->runs);
  g_array_unref (matched->functions);
  g_free (matched);
}
