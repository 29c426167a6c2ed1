/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Replaces this process with tare-gui, from beside this program or else from PATH, as tare_console_become()
 * does. */
int tare_window_launch (const char *const *arguments);
