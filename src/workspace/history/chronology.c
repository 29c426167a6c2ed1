/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/history/chronology.h"

#include "store/entry.h"
#include "vcs/ancestry.h"

/* The runs that make one moment. */
typedef struct
{
  GPtrArray *runs;
  guint arrival; /* of the first, among all runs by date */
  TareCommitPlace place;
} Group;

static void
free_group (gpointer data)
{
  g_ptr_array_unref (((Group *) data)->runs);
  g_free (data);
}

static const TareRecording *
get_first (const Group *group)
{
  return ((TareStoredRun *) group->runs->pdata[0])->recording;
}

static TareAncestry *
read_ancestry (const GPtrArray *runs, const TareCheckout *checkout, const char *tip, const char *since)
{
  g_autoptr (GPtrArray) commits = g_ptr_array_new ();

  g_ptr_array_add (commits, (gpointer) since);
  for (guint i = 0; i < runs->len; i++)
    g_ptr_array_add (commits, ((TareStoredRun *) runs->pdata[i])->recording->commit);
  return tare_ancestry_new (checkout, tip, commits);
}

static gboolean
is_of_a_commit (const TareStoredRun *run)
{
  return !run->is_experiment && run->recording->tree != TARE_TREE_DIRTY;
}

/* With a detached head, as CI has it, the results say which branch this is: the newest on the way to the
 * head, or else the newest of all. */
static char *
guess_branch (const GPtrArray *runs, const TareAncestry *ancestry)
{
  const char *branch = NULL;
  guint position = 0;

  for (guint i = 0; i < runs->len; i++)
    {
      const TareRecording *recording = ((TareStoredRun *) runs->pdata[i])->recording;
      TareCommitPlace place = tare_ancestry_locate (ancestry, recording->commit);

      if (recording->branch == NULL || place.position < position)
        continue;
      position = place.position;
      branch = recording->branch;
    }
  return g_strdup (branch);
}

/* A branch that was merged lacked what the main line had gained meanwhile, so its results would zigzag. */
static gboolean
is_on_branch (const TareRecording *recording, TareCommitPlace place, const char *branch, gboolean is_shallow)
{
  if (place.is_on_main_line)
    return TRUE;
  if (recording->branch != NULL)
    return g_strcmp0 (recording->branch, branch) == 0;
  return place.time == 0 || (is_shallow && place.position == 0);
}

static GPtrArray *
make_groups (TareHistory *history, const GPtrArray *runs, const TareAncestry *ancestry)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func (free_group);
  g_autoptr (GHashTable) by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < runs->len; i++)
    {
      TareStoredRun *run = runs->pdata[i];
      const TareRecording *recording = run->recording;
      TareCommitPlace place = tare_ancestry_locate (ancestry, recording->commit);

      if (!is_of_a_commit (run))
        {
          history->remarks[run->is_experiment ? TARE_HISTORY_EXPERIMENTS : TARE_HISTORY_UNCOMMITTED]++;
          continue;
        }
      if (!is_on_branch (recording, place, history->branch, ancestry->is_shallow))
        {
          history->remarks[TARE_HISTORY_OTHER_BRANCHES]++;
          continue;
        }

      /* A result may abbreviate the name of its commit. */
      const char *commit =
          place.position > 0 ? ancestry->commits->pdata[place.position - 1] : recording->commit;
      g_autofree char *key = g_strdup_printf (
          "%u %" G_GINT64_FORMAT " %s",
          tare_timeline_ensure_machine (history->timeline, recording->machine, run->description),
          commit != NULL ? 0 : run->set_id, commit != NULL ? commit : "");
      Group *group = g_hash_table_lookup (by_key, key);

      if (group == NULL)
        {
          group = g_memdup2 (&(Group){ g_ptr_array_new (), i, place }, sizeof (Group));
          g_ptr_array_add (groups, group);
          g_hash_table_insert (by_key, g_steal_pointer (&key), group);
        }
      g_ptr_array_add (group->runs, run);
    }
  return groups;
}

static int
compare_places (gconstpointer first, gconstpointer second)
{
  const Group *a = *(Group *const *) first, *b = *(Group *const *) second;

  return (a->place.position > b->place.position) - (a->place.position < b->place.position);
}

/* Weaves the groups that git cannot place, which come first, among the others. If those were measured in
 * git's order, the order of measuring is the best guide there is. Otherwise it is when each commit was made.
 */
static GPtrArray *
weave (const GPtrArray *groups)
{
  Group **all = (Group **) groups->pdata;
  GPtrArray *woven = g_ptr_array_sized_new (groups->len);
  gboolean is_in_order = TRUE;
  guint n_loose = 0;

  while (n_loose < groups->len && all[n_loose]->place.position == 0)
    n_loose++;
  for (guint i = n_loose + 1; i < groups->len; i++)
    is_in_order &= all[i - 1]->arrival < all[i]->arrival;
  for (guint loose = 0, placed = n_loose; woven->len < groups->len;)
    {
      gboolean takes_loose = loose < n_loose
                             && (placed == groups->len
                                 || (is_in_order ? all[loose]->arrival < all[placed]->arrival
                                                 : get_first (all[loose])->date <= all[placed]->place.time));

      g_ptr_array_add (woven, all[takes_loose ? loose++ : placed++]);
    }
  return woven;
}

static char *
choose_label (const TareStoredRun *run, const char *commit)
{
  if (run->name != NULL)
    return g_strdup (run->name);
  return g_strdup (commit != NULL ? commit : run->label != NULL ? run->label : "");
}

static guint
add_moment (TareTimeline *timeline, const Group *group)
{
  const TareStoredRun *newest = group->runs->pdata[group->runs->len - 1];
  guint position = group->place.position;
  const char *commit = position > 0 ? timeline->commits->pdata[position - 1] : newest->recording->commit;
  TareMoment moment = {
    .label = choose_label (newest, commit),
    .commit = g_strdup (commit),
    .set_id = newest->set_id,
    .date = get_first (group)->date,
    .machine = tare_timeline_ensure_machine (timeline, newest->recording->machine, newest->description),
    .position = position,
  };

  for (guint i = 0; i < group->runs->len; i++)
    if (((TareStoredRun *) group->runs->pdata[i])->was_baseline)
      moment.flags |= TARE_MOMENT_WAS_BASELINE;
  return tare_timeline_take_moment (timeline, moment);
}

/* Results that were all read from one file need their set's reference to be told apart. */
static void
part_labels (TareTimeline *timeline)
{
  g_autoptr (GHashTable) owners = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  TareMoment *moments = (TareMoment *) timeline->moments->data;

  /* A label that two sets have belongs to nobody. */
  for (guint i = 0; i < timeline->moments->len; i++)
    {
      TareMoment *owner = g_hash_table_contains (owners, moments[i].label)
                              ? g_hash_table_lookup (owners, moments[i].label)
                              : &moments[i];

      g_hash_table_insert (owners, g_strdup (moments[i].label),
                           owner != NULL && owner->set_id == moments[i].set_id ? owner : NULL);
    }
  for (guint i = 0; i < timeline->moments->len; i++)
    if (moments[i].commit == NULL
        && (*moments[i].label == '\0' || g_hash_table_lookup (owners, moments[i].label) == NULL))
      {
        g_free (moments[i].label);
        moments[i].label = g_strdup_printf (TARE_ID_REFERENCE_FORMAT, moments[i].set_id);
      }
}

static TareHistoryRemark
explain_loose (const Group *group, const TareAncestry *ancestry)
{
  if (get_first (group)->commit == NULL)
    return TARE_HISTORY_WITHOUT_COMMIT;
  if (ancestry->commits->len == 0)
    return TARE_HISTORY_WITHOUT_GIT;
  return ancestry->is_shallow ? TARE_HISTORY_BEYOND_CLONE : TARE_HISTORY_OFF_BRANCH;
}

TareChronology
tare_chronology_new (TareHistory *history, const GPtrArray *runs, const TareCheckout *checkout,
                     const char *tip, const char *since)
{
  TareChronology chronology = { g_ptr_array_new (), g_array_new (FALSE, FALSE, sizeof (guint)) };
  g_autoptr (TareAncestry) ancestry = read_ancestry (runs, checkout, tip, since);

  if (history->branch == NULL)
    history->branch = guess_branch (runs, ancestry);
  for (guint i = 0; i < ancestry->commits->len; i++)
    g_ptr_array_add (history->timeline->commits, g_strdup (ancestry->commits->pdata[i]));

  g_autoptr (GPtrArray) groups = make_groups (history, runs, ancestry);

  g_ptr_array_sort (groups, compare_places);

  g_autoptr (GPtrArray) woven = weave (groups);

  for (guint i = 0; i < woven->len; i++)
    {
      Group *group = woven->pdata[i];
      guint moment = add_moment (history->timeline, group);

      history->remarks[explain_loose (group, ancestry)] += group->place.position == 0;
      g_ptr_array_extend (chronology.runs, group->runs, NULL, NULL);
      while (chronology.moments->len < chronology.runs->len)
        g_array_append_val (chronology.moments, moment);
    }
  part_labels (history->timeline);
  return chronology;
}

void
tare_chronology_clear (TareChronology *chronology)
{
  g_ptr_array_unref (chronology->runs);
  g_array_unref (chronology->moments);
}
