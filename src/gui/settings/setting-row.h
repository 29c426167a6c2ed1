/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "workspace/session/state.h"

typedef enum
{
  TARE_SETTING_PERCENT,
  TARE_SETTING_COUNT,
  TARE_SETTING_CHOICE,
} TareSettingKind;

/* How to offer one key of tare.ini. The texts are yet to be translated. */
typedef struct
{
  const char *key;
  TareSettingKind kind;
  const char *title;
  const char *subtitle;
  double step;
  const char *choices[7]; /* a title for each of the key's choices */
} TareSettingSpec;

/* Shows a setting of the state, and overrides it when the user changes it. */
#define TARE_TYPE_SETTING_ROW (tare_setting_row_get_type ())
G_DECLARE_FINAL_TYPE (TareSettingRow, tare_setting_row, TARE, SETTING_ROW, AdwActionRow)

/* @spec must outlive the row. */
TareSettingRow *tare_setting_row_new (const TareSettingSpec *spec, TareState *state);

/* Shows the value that the state has now. */
void tare_setting_row_update (TareSettingRow *self);
