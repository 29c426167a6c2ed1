/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Whether @text holds a "bench:" line of libtest, or of Criterion with --output-format bencher. */
gboolean tare_libtest_has_results (const char *text);
