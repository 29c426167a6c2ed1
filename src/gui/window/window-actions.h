/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "gui/window/window.h"

/* Adds the actions that work on the window's state, and keeps them in step with it. */
void tare_window_actions_install (TareWindow *window);
