/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Joins the phrases that apply. Start from `{ separator }`. NULL and empty phrases are left out. */
typedef struct
{
  const char *separator;
  GString *text;
} TareJoiner;

void tare_joiner_add (TareJoiner *joiner, const char *phrase);
void tare_joiner_take (TareJoiner *joiner, char *phrase);

/* Returns the text, which may be empty. Free it. */
char *tare_joiner_finish (TareJoiner *joiner);
