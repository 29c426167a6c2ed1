/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "measure/plan.h"

/* The fields that set up an experiment. It emits "changed" whenever one of them is edited. */
#define TARE_TYPE_MEASURE_FORM (tare_measure_form_get_type ())
G_DECLARE_FINAL_TYPE (TareMeasureForm, tare_measure_form, TARE, MEASURE_FORM, AdwBin)

/* Says where the commands will run. */
void tare_measure_form_show_folder (TareMeasureForm *self, const char *folder);

/* Puts further fields above the commands. */
void tare_measure_form_add_options (TareMeasureForm *self, GtkWidget *options);

/* Makes the form brief: it asks only for one command, its results and its build, which start as those of
 * @plan. Call it before showing the folder. */
void tare_measure_form_propose (TareMeasureForm *self, const TarePlan *plan);
gboolean tare_measure_form_holds_proposal (TareMeasureForm *self);

void tare_measure_form_focus_command (TareMeasureForm *self);

/* Whether every field that the chosen kind of experiment needs is filled in. */
gboolean tare_measure_form_is_complete (TareMeasureForm *self);

/* Copies a complete form into a new @plan. */
void tare_measure_form_fill_plan (TareMeasureForm *self, TarePlan *plan);

/* All fields as one text, and back. What cannot be restored keeps its default. */
char *tare_measure_form_save (TareMeasureForm *self);
void tare_measure_form_restore (TareMeasureForm *self, const char *text);
