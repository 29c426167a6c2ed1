/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "gui/settings/setting-row.h"

/* The texts are yet to be translated. */
typedef struct
{
  const char *title;
  const char *description;
  const TareSettingSpec *specs; /* ended by one without a key */
} TareSettingGroup;

/* What the settings dialog offers, ended by a group without a title. */
extern const TareSettingGroup tare_setting_groups[];
