/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/sqlite/sql.h"

/* Each row of the table of projects is a folder, and owns the sets that were stored from there. Folders of
 * one repository, or of one name, make a project. Private to the store. */

typedef struct
{
  gint64 id; /* 0 if nothing was stored from it */
  char *root;
  char *name;
  char *git_folder;
  char *subfolder; /* from the top of the working tree */
  char *root_commit;
  gint64 adopter; /* a folder that it was joined to */
} TareFolder;

void tare_folder_clear (TareFolder *folder);

/* Returns every TareFolder of the store, the one last written to first. */
GArray *tare_folders_load (TareTransaction *transaction);

/* Returns those of @folders that make a project with @folder, borrowed. */
GPtrArray *tare_folders_find_project (const GArray *folders, const TareFolder *folder);

/* Fills in the folder and project of a transaction that has just begun. When writing, it adds the folder if
 * need be and records its repository. @here starts with a root and perhaps a name, and keeps what is learnt
 * from git for the next time. */
void tare_folders_enter (TareTransaction *transaction, TareFolder *here);

/* Returns the ids of @project as a value for ":folders". */
char *tare_folders_list_ids (const GPtrArray *project);
