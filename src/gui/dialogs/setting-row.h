/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "gui/state.h"

typedef enum
{
  TARE_SETTING_PERCENT, /* a double that holds a fraction */
  TARE_SETTING_COUNT,   /* a guint */
  TARE_SETTING_CHOICE,  /* an enumeration */
} TareSettingKind;

typedef struct
{
  const char *id; /* as tare.ini writes it; NULL ends a list */
  const char *title;
} TareSettingChoice;

/* How to offer one field of TareSettings. The texts are yet to be translated. */
typedef struct
{
  const char *key;
  gsize offset;
  TareSettingKind kind;
  const char *title;
  const char *subtitle;
  double min, max, step;
  const TareSettingChoice *choices; /* in the order of the enumeration */
} TareSettingSpec;

/* Shows a setting of the state, and overrides it when the user changes it. */
#define TARE_TYPE_SETTING_ROW (tare_setting_row_get_type ())
G_DECLARE_FINAL_TYPE (TareSettingRow, tare_setting_row, TARE, SETTING_ROW, AdwActionRow)

/* @spec must outlive the row. */
TareSettingRow *tare_setting_row_new (const TareSettingSpec *spec, TareState *state);

/* Shows the value that the state has now. */
void tare_setting_row_update (TareSettingRow *self);
