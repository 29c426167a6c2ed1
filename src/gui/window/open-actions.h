/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "gui/window/window.h"

/* Adds the actions that choose what a window shows: files, folders, projects, stored sets and builds. */
void tare_open_actions_install (TareWindow *window);
