/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "history/history.h"
#include "rank/ranking.h"
#include "report/report.h"

/* What the options ask to be done with a comparison: the report, plots, publishing and the gate. */
typedef struct TareOutput TareOutput;

/* @words are those of the command, from its name on. */
TareOutput *tare_output_new (char **words);
void tare_output_free (TareOutput *output);

/* Returns the options that fill @output, which must outlive them. Unless it @is_comparison, they are only
 * those of tare_output_write(). */
GOptionGroup *tare_output_create_options (TareOutput *output, gboolean is_comparison);

/* Checks what can be checked before there is a comparison, so that no long measurement is wasted. */
gboolean tare_output_check (const TareOutput *output, GError **error);

/* Has the report offer @command, which must outlive it, if the candidate has variants. */
void tare_output_offer_ranking (TareOutput *output, const char *command);

/* Fails if the report would replace one of @paths, a NULL-ended list of what it is about. */
gboolean tare_output_spare_files (const TareOutput *output, const char *const *paths, GError **error);

/* Does all that was asked, prints any error, and returns the exit status. */
int tare_output_emit (const TareOutput *output, const TareComparison *comparison);

/* Writes a report on something other than a comparison, as text, Markdown or JSON. */
gboolean tare_output_write (const TareOutput *output, TareRenderFunc render, gconstpointer subject,
                            GError **error);

/* The same three steps for a ranking. The last two also suit the options of a comparison, of which they
 * refuse what a ranking cannot give. */
GOptionGroup *tare_output_create_ranking_options (TareOutput *output);
gboolean tare_output_check_ranking (const TareOutput *output, GError **error);
int tare_output_emit_ranking (const TareOutput *output, const TareRanking *ranking);

/* And for a history that has trends. */
GOptionGroup *tare_output_create_history_options (TareOutput *output);
int tare_output_emit_history (const TareOutput *output, const TareHistory *history);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareOutput, tare_output_free)
