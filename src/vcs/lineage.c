/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "vcs/lineage.h"

#include <stdlib.h>
#include <string.h>

#include "vcs/libgit2.h"

#define CREATED_FROM "branch: Created from "

/* libgit2 would walk anew for every question, and before 1.7 it fails at the boundary of a shallow clone. */
struct TareLineage
{
  git_repository *repository;
  gboolean is_shallow;
  GHashTable *ancestors; /* the names of those met so far */
  GSequence *frontier;   /* git_commit whose parents are yet to be read, newest first */
};

char *
tare_checkout_find_common_folder (const TareCheckout *checkout)
{
  return checkout->repository != NULL ? realpath (git_repository_commondir (checkout->repository), NULL)
                                      : NULL;
}

char *
tare_checkout_find_root_commit (const TareCheckout *checkout)
{
  g_autoptr (git_commit) commit = tare_git_look_up (checkout->repository, checkout->commit);

  if (commit == NULL || tare_git_is_shallow (checkout->repository))
    return NULL;
  while (commit != NULL && git_commit_parentcount (commit) > 0)
    {
      g_autoptr (git_commit) child = g_steal_pointer (&commit);

      git_commit_parent (&commit, child, 0);
    }
  return commit != NULL ? g_strdup (git_oid_tostr_s (git_commit_id (commit))) : NULL;
}

static int
compare_newest_first (gconstpointer first, gconstpointer second, gpointer unused)
{
  git_time_t a = git_commit_time (first), b = git_commit_time (second);

  return (a < b) - (a > b);
}

static void
meet (TareLineage *lineage, const char *name)
{
  git_commit *commit = g_hash_table_add (lineage->ancestors, g_strdup (name))
                           ? tare_git_look_up (lineage->repository, name)
                           : NULL;

  if (commit != NULL)
    g_sequence_insert_sorted (lineage->frontier, commit, compare_newest_first, NULL);
}

TareLineage *
tare_lineage_new (const TareCheckout *checkout)
{
  TareLineage *lineage = g_new0 (TareLineage, 1);

  lineage->repository = checkout->repository;
  lineage->is_shallow = checkout->repository != NULL && tare_git_is_shallow (checkout->repository);
  lineage->ancestors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  lineage->frontier = g_sequence_new ((GDestroyNotify) git_commit_free);
  if (checkout->commit != NULL)
    meet (lineage, checkout->commit);
  return lineage;
}

void
tare_lineage_free (TareLineage *lineage)
{
  g_sequence_free (lineage->frontier);
  g_hash_table_unref (lineage->ancestors);
  g_free (lineage);
}

/* Reads the parents of the newest commit, unless that is too old to descend from one made at @time. */
static gboolean
step_back (TareLineage *lineage, git_time_t time)
{
  GSequenceIter *newest = g_sequence_get_begin_iter (lineage->frontier);

  if (g_sequence_iter_is_end (newest)
      || git_commit_time (g_sequence_get (newest)) < time - TARE_GIT_CLOCK_SKEW)
    return FALSE;
  for (guint i = 0; i < git_commit_parentcount (g_sequence_get (newest)); i++)
    meet (lineage, git_oid_tostr_s (git_commit_parent_id (g_sequence_get (newest), i)));
  g_sequence_remove (newest);
  return TRUE;
}

TareKinship
tare_lineage_relate (TareLineage *lineage, const char *commit)
{
  if (g_hash_table_contains (lineage->ancestors, commit))
    return TARE_KINSHIP_ANCESTOR;
  if (lineage->repository == NULL || g_hash_table_size (lineage->ancestors) == 0)
    return TARE_KINSHIP_UNKNOWN;

  g_autoptr (git_commit) found = tare_git_look_up (lineage->repository, commit);
  g_autofree char *name = g_strdup (found != NULL ? git_oid_tostr_s (git_commit_id (found)) : commit);

  while (found != NULL && !g_hash_table_contains (lineage->ancestors, name)
         && step_back (lineage, git_commit_time (found)))
    continue;
  if (g_hash_table_contains (lineage->ancestors, name))
    return TARE_KINSHIP_ANCESTOR;
  /* A whole clone has every ancestor, so a full name that it lacks is none. */
  return lineage->is_shallow || strlen (name) != GIT_OID_HEXSZ ? TARE_KINSHIP_UNKNOWN : TARE_KINSHIP_NONE;
}

static git_commit *
look_up_branch (git_repository *repository, const char *branch)
{
  g_autofree char *reference = g_strconcat (TARE_GIT_BRANCH_PREFIX, branch, NULL);
  git_commit *commit = NULL;
  git_oid id;

  if (repository != NULL && git_reference_name_to_id (&id, repository, reference) == 0)
    git_commit_lookup (&commit, repository, &id);
  return commit;
}

static TareKinship
relate_commit (TareLineage *lineage, const git_commit *commit)
{
  g_autofree char *name = g_strdup (git_oid_tostr_s (git_commit_id (commit)));

  return tare_lineage_relate (lineage, name);
}

gboolean
tare_lineage_holds_branch (TareLineage *lineage, const char *branch)
{
  g_autoptr (git_commit) last = look_up_branch (lineage->repository, branch);

  return last != NULL && relate_commit (lineage, last) == TARE_KINSHIP_ANCESTOR;
}

gboolean
tare_lineage_parts_after (TareLineage *lineage, const char *branch, const char *commit)
{
  g_autoptr (git_commit) fork = tare_git_look_up (lineage->repository, commit);
  g_autoptr (git_commit) next = look_up_branch (lineage->repository, branch);

  while (fork != NULL && next != NULL && git_commit_parentcount (next) > 0
         && git_commit_time (next) >= git_commit_time (fork) - TARE_GIT_CLOCK_SKEW)
    {
      if (git_oid_equal (git_commit_parent_id (next, 0), git_commit_id (fork)))
        return relate_commit (lineage, next) == TARE_KINSHIP_NONE;

      g_autoptr (git_commit) child = g_steal_pointer (&next);

      git_commit_parent (&next, child, 0);
    }
  return FALSE;
}

static gboolean
is_local_creation (git_repository *repository, const char *message)
{
  if (message == NULL || !g_str_has_prefix (message, CREATED_FROM))
    return FALSE;

  const char *start = message + strlen (CREATED_FROM);
  g_autoptr (git_commit) commit = look_up_branch (repository, start);

  return commit != NULL || g_str_equal (start, "HEAD");
}

TareBranchLife
tare_checkout_read_branch_life (const TareCheckout *checkout)
{
  TareBranchLife life = { .commits = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  g_autofree char *reference = g_strconcat (TARE_GIT_BRANCH_PREFIX, checkout->branch, NULL);
  git_reflog *log = NULL;

  /* Reading a reflog that does not exist would create it. */
  if (checkout->repository == NULL || checkout->branch == NULL || tare_git_is_shallow (checkout->repository)
      || git_reference_has_log (checkout->repository, reference) != 1
      || git_reflog_read (&log, checkout->repository, reference) != 0)
    return life;
  for (gsize i = 0, n = git_reflog_entrycount (log); i < n; i++)
    {
      const git_reflog_entry *entry = git_reflog_entry_byindex (log, i);

      g_hash_table_add (life.commits, g_strdup (git_oid_tostr_s (git_reflog_entry_id_new (entry))));
      if (i == n - 1 && is_local_creation (checkout->repository, git_reflog_entry_message (entry)))
        life.created_at = git_reflog_entry_committer (entry)->when.time;
    }
  git_reflog_free (log);
  return life;
}

void
tare_branch_life_clear (TareBranchLife *life)
{
  g_clear_pointer (&life->commits, g_hash_table_unref);
}
