/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/comparison.h"

/* Keeping a report current within a Markdown document, between two lines that mark its place:
 *
 *   <!-- tare:begin TAG -->
 *   <!-- tare:end TAG -->
 */

/* Whether @tag can stand within an HTML comment. Fails with TARE_ERROR_USAGE. */
gboolean tare_publish_check_tag (const char *tag, GError **error);

/* Fails with TARE_ERROR_NO_RESULTS if a benchmark of the candidate failed or has no values, or if one of the
 * baseline is missing, unless @allow_missing. The message names the document at @path. */
gboolean tare_publish_check_complete (const TareComparison *comparison, gboolean allow_missing,
                                      const char *path, GError **error);

/* Returns the bytes of the document at @path with @markdown between its marks, in the document's own line
 * ends. It writes nothing. @tag may be NULL. Fails with TARE_ERROR_USAGE unless there is exactly one pair of
 * marks outside fenced code. */
GString *tare_publish_compose (const char *path, const char *tag, const char *markdown, GError **error);
