/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/policy/settings.h"

/* The one table of settings, from which tare.ini, the flags and the window's dialog all work. */

typedef enum
{
  TARE_SETTING_PERCENT,
  TARE_SETTING_NUMBER,
  TARE_SETTING_COUNT,
  TARE_SETTING_QUANTITY,
  TARE_SETTING_CHOICE,
  TARE_SETTING_BOOLEAN,
  TARE_SETTING_TEXT,
  TARE_SETTING_ACCEPTANCE,
} TareSettingKind;

/* Its texts are marked with N_(). */
typedef struct
{
  const char *name;
  gsize offset; /* in TareSettings */
  guint size;
  TareSettingKind kind;
  double least; /* as the user writes it, so in percent for a share */
  double most;
  const TareKeyword *choices;
  gboolean is_for_rules; /* it is about particular benchmarks */

  struct
  {
    const char *argument; /* NULL if there is no flag of this name */
    const char *help;
  } flag;

  struct
  {
    TareMethod method; /* which it stands under; TARE_METHOD_NONE is for all */
    const char *title; /* NULL if the dialog does not offer it */
    const char *help;
    double step;
    gboolean is_advanced; /* a limit that the threshold replaces */
  } dialog;
} TareSettingKey;

/* In the order in which they are shown, ended by one without a name. */
extern const TareSettingKey tare_setting_keys[];

/* Returns NULL with TARE_ERROR_USAGE if there is no such key, suggesting the nearest one. That may also be
 * one of @other_keys, a NULL-terminated list of those that the caller handles itself. */
const TareSettingKey *tare_setting_key_find (const char *name, const char *const *other_keys, GError **error);

/* Reads @text into the key's field of @settings. Strings are kept in @strings. */
gboolean tare_setting_key_parse (const TareSettingKey *key, const char *text, GStringChunk *strings,
                                 TareSettings *settings, GError **error);

/* Copies the key's field. */
void tare_setting_key_copy (const TareSettingKey *key, const TareSettings *from, TareSettings *to);

/* For a key that holds no text: a figure as the user writes it, so in percent for a share, or the value of
 * a choice. */
double tare_setting_key_get_number (const TareSettingKey *key, const TareSettings *settings);
