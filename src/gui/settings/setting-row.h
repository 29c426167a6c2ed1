/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "compare/policy/setting-keys.h"
#include "workspace/session/state.h"

/* Shows a setting of the state, and overrides it when the user changes it. */
#define TARE_TYPE_SETTING_ROW (tare_setting_row_get_type ())
G_DECLARE_FINAL_TYPE (TareSettingRow, tare_setting_row, TARE, SETTING_ROW, AdwActionRow)

TareSettingRow *tare_setting_row_new (const TareSettingKey *key, TareState *state);

/* Shows the value that the state has now. */
void tare_setting_row_update (TareSettingRow *self);
