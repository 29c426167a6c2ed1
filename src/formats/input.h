/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/decode/json.h"
#include "formats/decode/problem.h"
#include "formats/decode/table.h"
#include "formats/decode/text.h"
#include "formats/read.h"
#include "model/naming.h"

/* One file or folder as its reader sees it. See TareSyntax for which members are filled. */
typedef struct
{
  const char *path; /* as the user gave it: for errors, and to find the files of a folder */
  const char *stem; /* the file's name without folder and extensions, in UTF-8: for incidental names */
  const TareReadOptions *options; /* never NULL */
  GCancellable *cancellable;

  const char *text; /* see tare_read_text() */
  gsize length;
  const TareJson *json;

  /*< private >*/
  TareReading *reading;
  GHashTable *builds;
  GString *head_letters;
} TareInput;

/* Returns the set of @build, adding it if it is new; the input owns it. @build is NULL in a format that names
 * no builds. */
TareResultSet *tare_input_get_set (TareInput *input, const char *build);

/* Returns the table whose header holds all of @columns, a NULL-ended list, or NULL if the first rows of the
 * text have no such header. Quick enough for recognise(). */
TareTable *tare_input_open_table (const TareInput *input, const char *const *columns);
gboolean tare_input_has_header (const TareInput *input, const char *const *columns);

/* Whether the user has named a column, and so wants the input read as a plain table. */
gboolean tare_input_has_chosen_column (const TareInput *input);

/* Returns a table over the first lines of the text only, for finding out how it is laid out. */
TareTable *tare_input_open_head (const TareInput *input, char delimiter);

/* Adds a caveat to every set so far, unless @list, its detail, is empty. */
void tare_input_add_caveat (const TareInput *input, const char *sentence, const GString *list);

/* Says that the file is one delivered batch. */
void tare_input_set_batch (TareInput *input, const char *id, const char *digest);

/* Fails if the reading was cancelled or @set has outgrown the limits. It takes constant time: call it for
 * each benchmark or line, so that a hostile file is refused before it fills the memory. */
gboolean tare_input_check (const TareInput *input, const TareResultSet *set, GError **error);

/* The two halves of that check, for a reader that keeps count of all that it has added. */
gboolean tare_input_check_counts (const TareInput *input, gsize n_series, gsize n_runs, gsize n_samples,
                                  GError **error);
gboolean tare_input_check_names (const TareInput *input, const TareSeries *series, GError **error);

/* For folder formats: reads and parses one JSON file, with the usual decoding, limits and errors. */
TareJsonDocument *tare_input_load_json (const TareInput *input, const char *path, GError **error);

/* These set "PATH:LINE: message", leaving out a line of 0, and give FALSE. */
#define tare_input_fail(input, error, code, line, ...)                                                       \
  tare_fail_at (error, code, (input)->path, line, __VA_ARGS__)
#define tare_input_damaged(input, error, line, ...)                                                          \
  tare_input_fail (input, error, TARE_ERROR_DAMAGED, line, __VA_ARGS__)
