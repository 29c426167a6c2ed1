/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The lines of an INI file. GKeyFile will not do for tare.ini: it tells no line numbers, merges sections of
 * one name out of order, and rewrites the layout when it saves. */

typedef enum
{
  TARE_INI_BLANK, /* or a comment */
  TARE_INI_SECTION,
  TARE_INI_KEY,
  TARE_INI_MALFORMED,
} TareIniKind;

typedef struct
{
  TareIniKind kind;
  char *name;        /* of the section or key, without surrounding space */
  char *value;       /* of a key, without its quotes */
  gsize value_start; /* where that is written in the line, quotes included */
  gsize value_end;
} TareIniLine;

/* @written is one line, with or without its ending. A comment starts with "#" or ";" at the start of a line
 * or between spaces, so that "Sort #2" is a value. No-break spaces count as spaces, except within quotes. */
TareIniLine tare_ini_line_parse (const char *written);
void tare_ini_line_clear (TareIniLine *line);

/* Returns @text with the key set in the last section of that name that has it, else added to the first such
 * section or to a new one. A NULL @value removes it from all of them. Everything else stays as it is. */
char *tare_ini_set (const char *text, const char *section, const char *key, const char *value);

gboolean tare_ini_has_section (const char *text, const char *section);

/* The last value that a section of that name gives the key, or NULL. */
char *tare_ini_get (const char *text, const char *section, const char *key);

/* Returns @text with an empty section at its end. */
char *tare_ini_append_section (const char *text, const char *section);

/* Returns what to write so that it reads as @value, in quotes if need be; NULL if nothing would. */
char *tare_ini_quote (const char *value);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TareIniLine, tare_ini_line_clear)
