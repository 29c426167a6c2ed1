/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/unit.h"

/* What the user says to settle what a file leaves open. All zero means that nothing was said. */
typedef struct
{
  char *format;         /* the id of the format to read files as, whatever they look like */
  char decimal_mark;    /* '.' or ',' */
  char delimiter;       /* between the cells of a table; ' ' for runs of spaces */
  char *unit;           /* of values whose file states none */
  TareBetter direction; /* of values whose file states none */
  char *column;         /* the column of a table that holds the values: its header, or its number from 1 */
  char *name_column;    /* likewise for the names */
} TareReadOptions;

/* A key is both a command-line option and a key of the [input] section of tare.ini. */
typedef struct
{
  const char *key;
  const char *argument; /* such as "point|comma"; marked with N_() */
  const char *help;     /* marked with N_() */
} TareReadOptionInfo;

/* Returns all keys, ended by an entry whose key is NULL. */
const TareReadOptionInfo *tare_read_options_list (void);

TareReadOptions *tare_read_options_new (void);

/* Copying NULL gives new options. */
TareReadOptions *tare_read_options_copy (const TareReadOptions *options);
void tare_read_options_free (TareReadOptions *options);

/* A bad value or an unknown key is TARE_ERROR_USAGE, saying what is allowed; the caller adds the place. */
gboolean tare_read_options_set (TareReadOptions *options, const char *key, const char *value, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareReadOptions, tare_read_options_free)
