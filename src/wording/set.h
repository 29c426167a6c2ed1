/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/terminal.h"
#include "compare/notes/note.h"
#include "model/result-set.h"

/* Where results came from, in plain text that holds users' words. Free what is not const. */

/* "Baseline" or "Candidate". */
const char *tare_side_get_title (TareSide side);

/* "baseline" or "candidate", as machine formats write it. */
const char *tare_side_to_id (TareSide side);

/* "CPU" for "cpu". A key that Tare does not know is returned as it is. */
const char *tare_fact_get_title (const char *key);

/* "2026-03-14 09:26 UTC", or NULL if the date is unknown. */
char *tare_result_set_describe_date (const TareResultSet *set);

/* Likewise in a @format of g_date_time_format(). */
char *tare_result_set_format_date (const TareResultSet *set, const char *format);

/* In local time and a @format of g_date_time_format(), or for NULL "14 Mar 2026, 09:26". NULL for 0. */
char *tare_format_local_time (gint64 seconds, const char *format);

/* The commit, shortened if it is a hash, or NULL if it is unknown or the label says it. */
char *tare_result_set_describe_commit (const TareResultSet *set);

/* The facts that affect results, on one line: "Ryzen 7 5800X, Linux 6.1, go1.22". NULL if none is known. */
char *tare_result_set_describe_environment (const TareResultSet *set);

/* The same, but saying "same environment" for the facts shared with @previous, which may be NULL.
 */
char *tare_result_set_describe_environment_after (const TareResultSet *set, const TareResultSet *previous);

/* Label, commit, date and that environment on one line, as far as they are known. */
char *tare_result_set_describe_after (const TareResultSet *set, const TareResultSet *previous);
