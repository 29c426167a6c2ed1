/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Services and wrappers put their own text in front of each line that a program prints. These take it off
 * again, in place, and return the new length of the NUL-terminated UTF-8 @text. Line numbers do not change.
 */

/* Removes the timestamps of a log from GitHub Actions, GitLab, Azure Pipelines or Jenkins, if it is one. */
gsize tare_log_strip_timestamps (char *text, gsize length);

/* Removes @example, with any other numbers in place of its own, from each line that starts with it. */
gsize tare_log_strip_prefix (char *text, gsize length, const char *example);
