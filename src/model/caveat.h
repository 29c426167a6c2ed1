/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Something that a reader should know about a set, found while reading or measuring it. It is held
 * untranslated, since it is stored and reaches machine formats. */
typedef struct
{
  char *sentence; /* marked with N_(); "%s" stands for the detail */
  char *detail;   /* a name or a figure; may be empty */
} TareCaveat;

TareCaveat *tare_caveat_new (const char *sentence, const char *detail);
void tare_caveat_free (TareCaveat *caveat);

/* Returns the sentence in the current language, with its detail filled in. */
char *tare_caveat_to_text (const TareCaveat *caveat);
