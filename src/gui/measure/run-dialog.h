/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "gui/widgets/dialog.h"
#include "measure/plan.h"
#include "measure/progress.h"

/* A dialog that runs the user's commands. It shows them first, runs nothing until Start, and remembers them
 * for the project. Closing it or quitting stops them, and waits for the clean-up.
 *
 * The template of a derived type may set two properties:
 *   "options"  a widget of its own fields, above the commands
 *   "view"     a widget that shows the work while it runs and afterwards, and scrolls by itself. Without one
 *              the dialog closes on success.
 */
#define TARE_TYPE_RUN_DIALOG (tare_run_dialog_get_type ())
G_DECLARE_DERIVABLE_TYPE (TareRunDialog, tare_run_dialog, TARE, RUN_DIALOG, TareDialog)

struct _TareRunDialogClass
{
  TareDialogClass parent_class;

  /* Optional: changes the commands of @plan before they are proposed for rows. */
  void (*adapt) (TareRunDialog *self, TarePlan *plan);

  /* Optional: whether the options are filled in. */
  gboolean (*is_complete) (TareRunDialog *self);

  /* Starts the work off the main thread, and takes @plan. It @continues only where that was offered. */
  void (*start) (TareRunDialog *self, TarePlan *plan, gboolean continues);

  /* Called a few times a second from then on. It shows the progress, and at last calls tare_run_dialog_end().
   */
  void (*look_in) (TareRunDialog *self);

  /* Asks the work to stop, without waiting. */
  void (*stop) (TareRunDialog *self);

  /* Frees the work, which may still be running. */
  void (*drop) (TareRunDialog *self);

  gboolean stop_keeps; /* what has been measured, so it is no cancelling */
};

/* Returns a dialog of a derived @type, to be presented once it is filled in. It sets up any experiment,
 * unless it is made to follow rows. */
gpointer tare_run_dialog_new (GType type, GtkWindow *parent, TareState *state);

/* Has the dialog ask only how to run @rows, at least one TareRow of @comparison, and plan only those. It
 * proposes what measured them, or else what was last entered for their harness, or else its recipe. */
void tare_run_dialog_follow_rows (TareRunDialog *self, const TareComparison *comparison,
                                  const GPtrArray *rows);
void tare_run_dialog_follow_row (TareRunDialog *self, const TareComparison *comparison, const TareRow *row);

/* Likewise for the series of @wanted, which describes a set that had them. */
void tare_run_dialog_follow_set (TareRunDialog *self, const TareResultSet *wanted);

/* Does what Start does, while nothing runs. Returns FALSE if it shows a failure instead. */
gboolean tare_run_dialog_start (TareRunDialog *self);

/* The project that the commands run in, whatever the window has turned to since. */
TareWorkspace *tare_run_dialog_get_workspace (TareRunDialog *self);

/* Call it whenever one of the options is edited. */
void tare_run_dialog_options_changed (TareRunDialog *self);

/* Puts Continue in the place of Start, until a field is edited or the work is started. */
void tare_run_dialog_offer_to_continue (TareRunDialog *self);

/* All is plain text. @detail stands over the bar, and may be NULL. */
void tare_run_dialog_show_progress (TareRunDialog *self, const char *stage, double fraction,
                                    const char *detail);

/* Likewise for an experiment, with the time that is left or else that has been spent. */
void tare_run_dialog_show_stage (TareRunDialog *self, const TareProgress *progress);

/* Shows @error, if any, with the optional @last_output; after G_IO_ERROR_CANCELLED, the commands again. Then
 * it drops the work, which may therefore own both. */
void tare_run_dialog_end (TareRunDialog *self, const GError *error, const char *last_output);
