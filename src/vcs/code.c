/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "vcs/code.h"

#include <glib/gstdio.h>
#include <string.h>

#include "vcs/libgit2.h"
#include "vcs/listing.h"

#define DELETED "-"

typedef struct
{
  const TareCheckout *checkout;
  const TareNotCode *not_code;
  const char *top; /* the root of the outermost checkout */
  TareCode *code;
  GHashTable *committed;
  GHashTable *present;
  GHashTable *submodule_commits; /* of those with nothing uncommitted */
} Scan;

static TareCode *read_code (const TareCheckout *checkout, const TareNotCode *not_code, const char *top);

static gboolean
is_code (const TareNotCode *not_code, const char *top, const char *root, const char *path)
{
  g_autofree char *absolute = g_build_filename (root, path, NULL);

  return !tare_not_code_holds (not_code, top, absolute);
}

static void
note_change (Scan *scan, const struct timespec *time)
{
  scan->code->changed_at = MAX (scan->code->changed_at, time->tv_sec * G_USEC_PER_SEC + time->tv_nsec / 1000);
}

/* A deleted file leaves only the time of the nearest folder that remains, which is no earlier. */
static void
note_deletion (Scan *scan, const char *path)
{
  g_autofree char *folder = g_build_filename (scan->checkout->root, path, NULL);
  GStatBuf status;

  for (char *slash; (slash = strrchr (folder, '/')) != NULL;)
    {
      *slash = '\0';
      if (g_lstat (folder, &status) == 0)
        {
          note_change (scan, &status.st_mtim);
          return;
        }
    }
}

static gboolean
add_submodule (Scan *scan, const char *path, const TareCheckout *submodule)
{
  g_autoptr (TareCode) code = read_code (submodule, scan->not_code, scan->top);

  if (code == NULL)
    return FALSE;
  g_hash_table_insert (scan->present, g_strdup (path), g_strdup (code->digest));
  if (*code->edits == '\0')
    g_hash_table_insert (scan->submodule_commits, g_strdup (path), g_strdup (submodule->commit));
  scan->code->changed_at = MAX (scan->code->changed_at, code->changed_at);
  return TRUE;
}

/* @entry is NULL for an untracked file. Unless @is_changed, the entry names the content. */
static gboolean
add_path (Scan *scan, const char *path, const git_index_entry *entry, gboolean is_changed)
{
  g_autofree char *absolute = g_build_filename (scan->checkout->root, path, NULL);
  gboolean is_sparse = entry != NULL && (entry->flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE) != 0;
  GStatBuf status;

  if (tare_not_code_holds (scan->not_code, scan->top, absolute))
    return TRUE;

  mode_t mode = g_lstat (absolute, &status) == 0 ? status.st_mode : 0;
  g_autoptr (TareCheckout) submodule = S_ISDIR (mode) ? tare_checkout_open (absolute) : NULL;

  if (submodule != NULL && g_str_equal (submodule->root, absolute))
    return add_submodule (scan, path, submodule);

  if (S_ISREG (mode) || S_ISLNK (mode))
    note_change (scan, &status.st_mtim);
  else if (is_sparse || (entry != NULL && entry->mode == GIT_FILEMODE_COMMIT))
    is_changed = FALSE;
  else
    return TRUE;

  char *content =
      is_changed ? tare_listing_name_content (scan->checkout, path) : g_strdup (git_oid_tostr_s (&entry->id));

  g_hash_table_insert (scan->present, g_strdup (path), content);
  return content != NULL;
}

/* Git was told not to look at such a file, or holds several versions of it. */
static gboolean
is_unwatched (const git_index_entry *entry)
{
  return (entry->flags & GIT_INDEX_ENTRY_VALID) != 0 || git_index_entry_is_conflict (entry)
         || (entry->flags_extended & (GIT_INDEX_ENTRY_SKIP_WORKTREE | GIT_INDEX_ENTRY_INTENT_TO_ADD)) != 0;
}

static gboolean
add_working_tree (Scan *scan, git_index *index)
{
  g_autoptr (GHashTable) changed = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (git_diff) diff = NULL;
  git_diff_options options = GIT_DIFF_OPTIONS_INIT;

  options.flags = GIT_DIFF_INCLUDE_UNTRACKED | GIT_DIFF_RECURSE_UNTRACKED_DIRS | GIT_DIFF_IGNORE_SUBMODULES;
  if (git_diff_index_to_workdir (&diff, scan->checkout->repository, index, &options) != 0)
    return FALSE;

  for (gsize i = 0; i < git_diff_num_deltas (diff); i++)
    {
      const git_diff_delta *delta = git_diff_get_delta (diff, i);
      const char *name = delta->new_file.path;
      /* An untracked repository is given as a folder. */
      g_autofree char *path = g_strndup (name, strlen (name) - g_str_has_suffix (name, "/"));

      g_hash_table_add (changed, (gpointer) name);
      if (delta->status == GIT_DELTA_UNTRACKED && !add_path (scan, path, NULL, TRUE))
        return FALSE;
    }
  for (gsize i = 0; i < git_index_entrycount (index); i++)
    {
      const git_index_entry *entry = git_index_get_byindex (index, i);

      if (!add_path (scan, entry->path, entry,
                     is_unwatched (entry) || g_hash_table_contains (changed, entry->path)))
        return FALSE;
    }
  return TRUE;
}

static char *
describe_edits (Scan *scan, git_index *index)
{
  g_autoptr (GPtrArray) paths = tare_listing_compare (scan->committed, scan->present);
  GString *edits = g_string_new (NULL);

  for (guint i = 0; i < paths->len; i++)
    {
      const char *path = g_ptr_array_index (paths, i);
      const char *content = g_hash_table_lookup (scan->present, path);
      const char *committed = g_hash_table_lookup (scan->committed, path);
      const char *submodule_commit = g_hash_table_lookup (scan->submodule_commits, path);

      if (!is_code (scan->not_code, scan->top, scan->checkout->root, path)
          || (committed != NULL && g_strcmp0 (committed, submodule_commit) == 0))
        continue;

      g_autofree char *escaped = g_strescape (path, NULL);

      g_string_append_printf (edits, "%s %s\n", content != NULL ? content : DELETED, escaped);
      if (content == NULL)
        note_deletion (scan, path);
      scan->code->has_tracked_edits |= committed != NULL || git_index_find (NULL, index, path) == 0;
    }
  return g_string_free (edits, FALSE);
}

static TareCode *
read_code (const TareCheckout *checkout, const TareNotCode *not_code, const char *top)
{
  g_autoptr (git_index) index = NULL;

  if (checkout->repository == NULL || git_repository_index (&index, checkout->repository) != 0
      || git_index_read (index, FALSE) != 0)
    return NULL;

  g_autoptr (TareCode) code = g_new0 (TareCode, 1);
  g_autoptr (GHashTable) committed = tare_listing_new_for_commit (checkout, checkout->commit);
  g_autoptr (GHashTable) present = tare_listing_new ();
  g_autoptr (GHashTable) submodule_commits = tare_listing_new ();
  Scan scan = { checkout, not_code, top, code, committed, present, submodule_commits };

  if (committed == NULL || !add_working_tree (&scan, index))
    return NULL;
  code->digest = tare_listing_digest (present);
  code->edits = describe_edits (&scan, index);
  return g_steal_pointer (&code);
}

TareCode *
tare_code_read (const TareCheckout *checkout, const TareNotCode *not_code)
{
  return read_code (checkout, not_code, checkout->root);
}

void
tare_code_free (TareCode *code)
{
  g_free (code->digest);
  g_free (code->edits);
  g_free (code);
}

static GHashTable *
restore_listing (const TareCheckout *checkout, const char *commit, const char *edits)
{
  GHashTable *listing = checkout->repository != NULL ? tare_listing_new_for_commit (checkout, commit) : NULL;
  g_auto (GStrv) lines = g_strsplit (edits != NULL ? edits : "", "\n", -1);

  for (GStrv line = lines; listing != NULL && *line != NULL && strchr (*line, ' ') != NULL; line++)
    {
      g_auto (GStrv) fields = g_strsplit (*line, " ", 2);
      g_autofree char *path = g_strcompress (fields[1]);

      if (g_str_equal (fields[0], DELETED))
        g_hash_table_remove (listing, path);
      else
        g_hash_table_insert (listing, g_steal_pointer (&path), g_strdup (fields[0]));
    }
  return listing;
}

GStrv
tare_code_list_differences (const TareCheckout *checkout, const TareNotCode *not_code, const char *commit_a,
                            const char *edits_a, const char *commit_b, const char *edits_b)
{
  g_autoptr (GHashTable) a = restore_listing (checkout, commit_a, edits_a);
  g_autoptr (GHashTable) b = restore_listing (checkout, commit_b, edits_b);

  if (a == NULL || b == NULL)
    return NULL;

  g_autoptr (GPtrArray) paths = tare_listing_compare (a, b);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; i < paths->len; i++)
    if (is_code (not_code, checkout->root, checkout->root, g_ptr_array_index (paths, i)))
      g_strv_builder_add (builder, g_ptr_array_index (paths, i));
  return g_strv_builder_end (builder);
}
