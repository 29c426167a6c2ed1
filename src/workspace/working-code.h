/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "vcs/code.h"
#include "workspace/workspace.h"

/* The code in a project's working tree, as results are compared with it. */
typedef struct
{
  TareCode *code;        /* NULL if it cannot be known */
  TareNotCode *not_code; /* what was left out */
  gint64 committed_at; /* when a file that equals the commit's was last written, in Unix microseconds; 0 if no
                          result is older */
} TareWorkingCode;

/* Leaves out tare.ini, the store, what @globs match, and results: those of @recordings, which is an array of
 * TareRecording, those that the store knows, and uncommitted files of the same kind as the first. */
TareWorkingCode *tare_working_code_read (const TareWorkspace *workspace, const TareCheckout *checkout,
                                         const GPtrArray *globs, const GPtrArray *recordings);
void tare_working_code_free (TareWorkingCode *working);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareWorkingCode, tare_working_code_free)
