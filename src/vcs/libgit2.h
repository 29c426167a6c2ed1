/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <git2.h>
#include <glib.h>

/* What the files of vcs/ add to libgit2. */

#define TARE_GIT_BRANCH_PREFIX "refs/heads/"

/* By how many seconds a commit may be dated before its ancestor, on a machine whose clock is wrong. */
#define TARE_GIT_CLOCK_SKEW (G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND)

gboolean tare_git_is_shallow (git_repository *repository);

/* Returns NULL if the repository lacks the commit, or if either is NULL. @name may be abbreviated. */
git_commit *tare_git_look_up (git_repository *repository, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (git_commit, git_commit_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (git_diff, git_diff_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (git_index, git_index_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (git_object, git_object_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (git_reference, git_reference_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (git_tree, git_tree_free)
