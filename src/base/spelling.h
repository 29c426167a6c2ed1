/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Finds the known word nearest to a mistyped one. Start from all zeros, and offer each known word. */
typedef struct
{
  const char *word; /* the nearest so far, which is borrowed */
  guint distance;   /* in letters added, dropped or changed, ignoring case */
} TareNearestWord;

void tare_nearest_word_offer (TareNearestWord *nearest, const char *typed, const char *known);
