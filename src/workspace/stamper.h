/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/recording.h"
#include "workspace/workspace.h"

/* What the user says of results, which overrides the file and the checkout. Any member may be NULL or 0. */
typedef struct
{
  const char *commit; /* a revision; it also means that nothing was uncommitted */
  const char *branch;
  const char *machine;
  gint64 date; /* in Unix seconds */
} TareClaims;

/* A claim that is blank or no line of text is TARE_ERROR_USAGE. */
gboolean tare_claims_check (const TareClaims *claims, GError **error);

/* Says of recordings which code they measured. It looks at the working tree once, so make one for each
 * command, and use it on one thread. */
typedef struct TareStamper TareStamper;

/* @not_code holds the globs of tare.ini, and @claims may be NULL. Both are borrowed, like the workspace. A
 * claim that is blank or no line of text, or a revision that the repository does not know and that is no
 * commit's id, is TARE_ERROR_USAGE. */
TareStamper *tare_stamper_new (const TareWorkspace *workspace, const GPtrArray *not_code,
                               const TareClaims *claims, GError **error);

/* Gives only the branch and the commit, which spares the look at the working tree. */
TareStamper *tare_stamper_new_for_commit (const TareWorkspace *workspace);
void tare_stamper_free (TareStamper *stamper);

/* Tells of each TareSource that is yet to be stamped, so that their files do not count as code. */
void tare_stamper_expect_sources (TareStamper *stamper, const GPtrArray *sources);

/* Returns @set with recordings that have the claims, and the project's branch, commit and code unless they
 * name a build, a branch or a commit themselves. A file that is older than the last change to the code has
 * unknown code, and no commit either if that change is a committed one. Recordings from the store stay as
 * they are unless anything is claimed. */
TareResultSet *tare_stamper_stamp (TareStamper *stamper, const TareResultSet *set);

/* Returns the paths of the files that got no commit for being too old, borrowed. */
const GPtrArray *tare_stamper_get_outdated (const TareStamper *stamper);

/* Names the files in which the code of two recordings differs, or returns NULL if that cannot be known. */
GStrv tare_stamper_list_differences (TareStamper *stamper, const TareRecording *recording,
                                     const TareRecording *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareStamper, tare_stamper_free)
