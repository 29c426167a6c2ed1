/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The file or folder that a measured command writes its results to. It is removed before each execution, so
 * what is found there afterwards is new, whatever the clock says and even if the command appends. What the
 * user had there is set aside meanwhile. */
typedef struct
{
  char *path;
  char *kept_path;  /* of the user's own, or NULL if there was none */
  char *stamp_path; /* of a file that lies beside a kept one; to be touched after each execution */
} TareResultsFile;

/* Puts back what an experiment that was killed had set aside at @path, which no other may be using. What has
 * been written there since stays, and then the name of the older file is returned; otherwise NULL. Free it.
 */
char *tare_results_file_recover (const char *path);

/* Fails with TARE_ERROR_USAGE if @name, taken from @folder, is anything that results could not be: a link, a
 * device, or a folder of other things. */
TareResultsFile *tare_results_file_claim (const char *name, const char *folder, GError **error);

/* Puts back what was there, and frees @file. Two claims of one path are released in reverse order. */
void tare_results_file_release (TareResultsFile *file);

gboolean tare_results_file_clear (const TareResultsFile *file, GError **error);
