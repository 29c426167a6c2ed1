/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "measure/bisect/commits.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"
#include "measure/process/git.h"
#include "model/commit.h"

/* Git starts each commit with a line of its own, "commit ID". */
#define FORMAT "--format=%P%n%s%n%an%n%ct"
#define N_LINES 5

static const char *
keep (const TareCommitLister *lister, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  return g_string_chunk_insert (lister->strings, valid);
}

static GArray *
parse_listing (const TareCommitLister *lister, char *listing)
{
  GArray *commits = g_array_new (FALSE, FALSE, sizeof (TareListedCommit));
  const char *lines[N_LINES];

  for (guint n = 0; (lines[n % N_LINES] = strsep (&listing, "\n")) != NULL; n++)
    if (n % N_LINES == N_LINES - 1)
      {
        TareListedCommit commit = { keep (lister, lines[0] + strlen ("commit ")), keep (lister, lines[1]),
                                    keep (lister, lines[2]), keep (lister, lines[3]),
                                    g_ascii_strtoll (lines[4], NULL, 10) };

        g_array_append_val (commits, commit);
      }
  return commits;
}

/* Lists what @option chooses of the ancestors of @tip that are none of those of @known, which may be NULL. */
static GArray *
list (const TareCommitLister *lister, const char *option, const char *tip, const char *const *known,
      GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *most = g_strdup_printf ("--max-count=%d", TARE_MAX_LISTED_COMMITS + 1);

  g_strv_builder_addv (builder, (const char **) TARE_GIT ("rev-list", "--reverse", "--encoding=UTF-8", FORMAT,
                                                          most, option, tip, "--not"));
  if (known != NULL)
    g_strv_builder_addv (builder, (const char **) known);
  g_strv_builder_add (builder, "--");

  g_auto (GStrv) words = g_strv_builder_end (builder);
  g_autofree char *listing =
      tare_git_ask ((const char *const *) words, lister->folder, lister->process, lister->cancellable, error);
  g_autoptr (GArray) commits = listing != NULL ? parse_listing (lister, listing) : NULL;

  if (commits == NULL || commits->len <= TARE_MAX_LISTED_COMMITS)
    return g_steal_pointer (&commits);
  g_set_error (error, TARE_ERROR, TARE_ERROR_LIMIT,
               _ ("The range holds more than %'d commits. Choose ends that are closer together."),
               TARE_MAX_LISTED_COMMITS);
  return NULL;
}

static gboolean
prepend (const TareCommitLister *lister, GArray *commits, const char *id, GError **error)
{
  g_autoptr (GArray) one = list (lister, "--max-count=1", id, NULL, error);

  return one != NULL && g_array_prepend_vals (commits, one->data, one->len) != NULL;
}

static char *
ask (const TareCommitLister *lister, const char *const *words)
{
  return tare_git_ask (words, lister->folder, lister->process, NULL, NULL);
}

/* Gives the full ids of two revisions. */
static gboolean
find_ends (const TareCommitLister *lister, const char *first, const char *last, char **first_id,
           char **last_id, GError **error)
{
  if (!tare_git_run (TARE_GIT ("rev-parse", "--show-toplevel"), lister->folder, lister->process, NULL, error))
    return tare_git_explain_refusal (
        lister->process, error,
        g_strdup_printf (_ ("%s is not in a git checkout, so it has no commits to measure."),
                         lister->folder));
  return (*first_id = tare_git_find_commit (first, lister->folder, lister->process, NULL, error)) != NULL
         && (*last_id = tare_git_find_commit (last, lister->folder, lister->process, NULL, error)) != NULL;
}

/* Ends that seem to share no history may only have been cut apart. */
static gboolean
check_depth (const TareCommitLister *lister, const char *first, const char *last, GError **error)
{
  g_autofree char *shallow = ask (lister, TARE_GIT ("rev-parse", "--is-shallow-repository"));

  if (g_strcmp0 (shallow, "true") != 0)
    return TRUE;
  g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE,
               _ ("This clone is shallow, and lacks the commits between “%s” and “%s”. Get them with “git "
                  "fetch --unshallow”."),
               first, last);
  return FALSE;
}

static gboolean
check_descent (const TareCommitLister *lister, const char *good, const char *bad, const char *good_id,
               const char *bad_id, GError **error)
{
  g_autofree char *base = ask (lister, TARE_GIT ("merge-base", good_id, bad_id));
  g_autofree char *short_base = tare_format_commit (base);

  if (g_strcmp0 (good_id, bad_id) == 0)
    g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE,
                 _ ("“%s” and “%s” are the same commit. Uncommitted changes are not measured; “tare measure "
                    "--against” does that."),
                 good, bad);
  else if (g_strcmp0 (base, good_id) == 0)
    return TRUE;
  else if (g_strcmp0 (base, bad_id) == 0)
    g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE,
                 _ ("“%s” comes after “%s”. Swap them: the older, good commit goes first."), good, bad);
  else if (base != NULL)
    g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE,
                 _ ("“%s” is not an ancestor of “%s”. Their lines part at %s; give that as the good commit."),
                 good, bad, short_base);
  else if (check_depth (lister, good, bad, error))
    g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE,
                 _ ("“%s” and “%s” share no history, so there are no commits between them."), good, bad);
  return FALSE;
}

static const TareListedCommit *
find_parent (GHashTable *by_id, const TareListedCommit *commit)
{
  g_auto (GStrv) parents = g_strsplit (commit->parents, " ", -1);

  for (GStrv parent = parents; *parent != NULL; parent++)
    if (g_hash_table_contains (by_id, *parent))
      return g_hash_table_lookup (by_id, *parent);
  return NULL;
}

/* Returns the way down from @tip that stays among @commits. */
static GArray *
follow_parents (const GArray *commits, const char *tip)
{
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *line = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (TareListedCommit)), commits->len);
  guint start = line->len;

  for (guint i = 0; i < commits->len; i++)
    g_hash_table_insert (by_id, (gpointer) g_array_index (commits, TareListedCommit, i).id,
                         &g_array_index (commits, TareListedCommit, i));
  for (const TareListedCommit *commit = g_hash_table_lookup (by_id, tip); commit != NULL;
       commit = find_parent (by_id, commit))
    g_array_index (line, TareListedCommit, --start) = *commit;
  return g_array_remove_range (line, 0, start);
}

GArray *
tare_commits_list_between (const TareCommitLister *lister, const char *good, const char *bad, GError **error)
{
  g_autofree char *good_id = NULL;
  g_autofree char *bad_id = NULL;

  if (!find_ends (lister, good, bad, &good_id, &bad_id, error)
      || !check_descent (lister, good, bad, good_id, bad_id, error))
    return NULL;

  g_autoptr (GArray) descendants =
      list (lister, "--ancestry-path", bad_id, (const char *[]){ good_id, NULL }, error);

  if (descendants == NULL || !prepend (lister, descendants, good_id, error))
    return NULL;
  return follow_parents (descendants, bad_id);
}

GArray *
tare_commits_list_branch (const TareCommitLister *lister, const char *tip, const char *const *known,
                          GError **error)
{
  g_autoptr (GArray) commits = list (lister, "--first-parent", tip, known, error);
  const char *parents =
      commits != NULL && commits->len > 0 ? g_array_index (commits, TareListedCommit, 0).parents : "";
  g_autofree char *fork = g_strndup (parents, strcspn (parents, " "));

  return *fork == '\0' || prepend (lister, commits, fork, error) ? g_steal_pointer (&commits) : NULL;
}

static char *
find_branch (const TareCommitLister *lister, const char *revision)
{
  g_autofree char *ref = ask (lister, TARE_GIT ("rev-parse", "--verify", "--quiet", "--symbolic-full-name",
                                                "--end-of-options", revision));
  g_auto (GStrv) local = g_strsplit (ref != NULL ? ref : "", "/", 3);
  g_auto (GStrv) remote = g_strsplit (ref != NULL ? ref : "", "/", 4);

  if (g_strv_length (local) == 3 && g_str_equal (local[1], "heads"))
    return g_utf8_make_valid (local[2], -1);
  if (g_strv_length (remote) == 4 && g_str_equal (remote[1], "remotes"))
    return g_utf8_make_valid (remote[3], -1);
  return NULL;
}

GArray *
tare_commits_list_range (const TareCommitLister *lister, const char *range, char **branch, GError **error)
{
  g_auto (GStrv) ends = g_strsplit (range, "..", -1);

  if (g_strv_length (ends) != 2 || ends[1][0] == '.')
    {
      g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE,
                   _ ("“%s” is not a range of commits. Give two with two dots between, such as v1.0..main."),
                   range);
      return NULL;
    }

  const char *first = *ends[0] != '\0' ? ends[0] : "HEAD", *last = *ends[1] != '\0' ? ends[1] : "HEAD";
  g_autofree char *first_id = NULL;
  g_autofree char *last_id = NULL;

  if (!find_ends (lister, first, last, &first_id, &last_id, error))
    return NULL;

  g_autofree char *base = ask (lister, TARE_GIT ("merge-base", first_id, last_id));

  if (base == NULL && !check_depth (lister, first, last, error))
    return NULL;
  *branch = find_branch (lister, last);

  g_autoptr (GArray) commits =
      list (lister, "--first-parent", last_id, (const char *[]){ first_id, NULL }, error);

  if (commits == NULL || commits->len > 0)
    return g_steal_pointer (&commits);
  g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE,
               _ ("“%s” has no commit that “%s” lacks. The older commit goes first, and is itself left out."),
               last, first);
  return NULL;
}
