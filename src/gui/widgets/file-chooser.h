/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* The system's file chooser, modal to the window that holds @owner. */

/* Receives the local path that was chosen. Not called if the user cancels or @owner is gone. */
typedef void (*TareFileChosenFunc) (GtkWidget *owner, const char *path);

/* @folder is where to start, or NULL. */
void tare_file_chooser_open (GtkWidget *owner, const char *title, const char *folder,
                             TareFileChosenFunc chosen);
void tare_file_chooser_open_folder (GtkWidget *owner, const char *title, const char *folder,
                                    TareFileChosenFunc chosen);

/* Suggests @name, made safe as a file name, and asks before replacing a file. It writes nothing itself.
 * @chosen is invoked as a TareFileChosenFunc with the closure's data added; a floating closure is sunk. */
void tare_file_chooser_save (GtkWidget *owner, const char *title, const char *name, GClosure *chosen);
