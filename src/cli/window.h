/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Replaces this process with tare-gui, from beside this program or else from PATH, passing the
 * NULL-terminated @arguments. It returns, with the exit status, only after saying why it could not. */
int tare_window_launch (const char *const *arguments);
