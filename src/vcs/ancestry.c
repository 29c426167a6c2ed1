/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "vcs/ancestry.h"

#include "vcs/libgit2.h"

/* A commit whose parents are being read. */
typedef struct
{
  git_commit *commit;
  guint next_parent;
  TareCommitPlace *place;
} Visit;

static void
begin_visit (TareAncestry *ancestry, GArray *visits, const char *name, gboolean is_on_main_line,
             gint64 oldest)
{
  g_autoptr (git_commit) commit =
      g_hash_table_contains (ancestry->places, name) ? NULL : tare_git_look_up (ancestry->repository, name);

  if (commit == NULL || (visits->len > 0 && git_commit_time (commit) < oldest - TARE_GIT_CLOCK_SKEW))
    return;

  Visit visit = { .place = g_new (TareCommitPlace, 1) };

  *visit.place = (TareCommitPlace){ 0, is_on_main_line, git_commit_time (commit) };
  g_hash_table_insert (ancestry->places, g_strdup (name), visit.place);
  visit.commit = g_steal_pointer (&commit);
  g_array_append_val (visits, visit);
}

TareAncestry *
tare_ancestry_new (const TareCheckout *checkout, const char *tip, const GPtrArray *wanted)
{
  TareAncestry *ancestry = g_new0 (TareAncestry, 1);
  g_autoptr (GArray) visits = g_array_new (FALSE, FALSE, sizeof (Visit));
  gint64 oldest = G_MAXINT64;

  ancestry->commits = g_ptr_array_new_with_free_func (g_free);
  ancestry->places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  if (checkout == NULL || checkout->repository == NULL || tip == NULL)
    return ancestry;
  ancestry->repository = checkout->repository;
  ancestry->is_shallow = tare_git_is_shallow (checkout->repository);
  for (guint i = 0; i < wanted->len; i++)
    {
      g_autoptr (git_commit) commit = tare_git_look_up (ancestry->repository, wanted->pdata[i]);

      oldest = commit != NULL ? MIN (oldest, git_commit_time (commit)) : oldest;
    }

  for (begin_visit (ancestry, visits, tip, TRUE, oldest); visits->len > 0;)
    {
      Visit *visit = &g_array_index (visits, Visit, visits->len - 1);
      guint parent = visit->next_parent++;
      char name[GIT_OID_HEXSZ + 1];

      if (parent < git_commit_parentcount (visit->commit))
        {
          git_oid_tostr (name, sizeof name, git_commit_parent_id (visit->commit, parent));
          begin_visit (ancestry, visits, name, parent == 0 && visit->place->is_on_main_line, oldest);
          continue;
        }
      g_ptr_array_add (ancestry->commits, g_strdup (git_oid_tostr_s (git_commit_id (visit->commit))));
      visit->place->position = ancestry->commits->len;
      git_commit_free (visit->commit);
      g_array_set_size (visits, visits->len - 1);
    }
  return ancestry;
}

void
tare_ancestry_free (TareAncestry *ancestry)
{
  g_ptr_array_unref (ancestry->commits);
  g_hash_table_unref (ancestry->places);
  g_free (ancestry);
}

TareCommitPlace
tare_ancestry_locate (const TareAncestry *ancestry, const char *commit)
{
  const TareCommitPlace *place = commit != NULL ? g_hash_table_lookup (ancestry->places, commit) : NULL;
  g_autoptr (git_commit) found = place == NULL ? tare_git_look_up (ancestry->repository, commit) : NULL;

  if (found != NULL)
    place = g_hash_table_lookup (ancestry->places, git_oid_tostr_s (git_commit_id (found)));
  return place != NULL ? *place : (TareCommitPlace){ .time = found != NULL ? git_commit_time (found) : 0 };
}
