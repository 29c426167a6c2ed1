/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Removes terminal escape codes and byte order marks from the NUL-terminated @text, in place, ends every line
 * in "\n", and turns any other NUL into a space. Returns the new length. */
gsize tare_log_clean (char *text, gsize length);
