/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/policy/settings.h"

/* The keys of tare.ini, and how their values are read. */

typedef struct TareSettingKey TareSettingKey;

/* Returns NULL with TARE_ERROR_USAGE if there is no such key, suggesting the nearest one. That may also be
 * one of @other_keys, a NULL-terminated list of those that the caller handles itself. */
const TareSettingKey *tare_setting_key_find (const char *name, const char *const *other_keys, GError **error);

/* Reads @text into the key's field of @settings. Strings are kept in @strings. */
gboolean tare_setting_key_parse (const TareSettingKey *key, const char *text, GStringChunk *strings,
                                 TareSettings *settings, GError **error);

/* Copies the key's field. */
void tare_setting_key_copy (const TareSettingKey *key, const TareSettings *from, TareSettings *to);

/* For a key that holds a figure or a choice: its value as the user writes it, so in percent for a share, or
 * the index of the choice. */
double tare_setting_key_get_number (const TareSettingKey *key, const TareSettings *settings);
void tare_setting_key_get_range (const TareSettingKey *key, double *least, double *most);

/* Returns NULL for the index after the last choice. */
const char *tare_setting_key_get_choice (const TareSettingKey *key, guint index);
