/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"

/* What a format is written in, which decides the members of TareInput that it is given. */
typedef enum
{
  /* text. Tables and XML are opened from it. */
  TARE_SYNTAX_TEXT,
  /* json: one document, with any program output around it already left out. Where a file holds several,
   * read() is called for each that is recognised, with the same sets. */
  TARE_SYNTAX_JSON,
  /* json: an array of all the documents of the file, which may be just one. */
  TARE_SYNTAX_JSON_LINES,
  /* path: a folder. */
  TARE_SYNTAX_FOLDER,
} TareSyntax;

/* One kind of file. To add one, define it in a file of its own and list it in registry.c. */
typedef struct
{
  const char *id;    /* stored with each set, and the value of --input-format: "google-benchmark" */
  const char *title; /* marked with N_() */
  TareSyntax syntax;

  /* Whether the input is in this format. It should be quick, and claim look-alikes and damaged files too, so
   * that read() can say what they are. */
  gboolean (*recognise) (const TareInput *input);

  /* Fills the sets that tare_input_get_set() gives. The user can force a format, so it cannot count on
   * recognise() having agreed. Afterwards each set is given its label, origin and format where it has none,
   * the limits are checked, and a file without any value or failure is TARE_ERROR_NO_RESULTS. */
  gboolean (*read) (TareInput *input, GError **error);
} TareFormat;

/* Returns the formats in the order in which they are tried, ended by NULL. */
const TareFormat *const *tare_formats_list (void);

/* Returns NULL if no format has that id. */
const TareFormat *tare_formats_find (const char *id);
