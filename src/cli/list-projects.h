/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/store.h"

/* `tare list --all-projects`. @format is "text", "json" or "names". */
gboolean tare_list_projects (TareStore *store, const char *format, GError **error);
