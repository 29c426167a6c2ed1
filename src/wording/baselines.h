/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "compare/notes/note.h"

/* What storing a baseline did: "Updated 1 test, kept 11." */
char *tare_describe_update (guint n_updated, guint n_kept);

/* The sentence of a note on where a stored baseline came from, or NULL for any other kind. */
char *tare_note_describe_origin (const TareNote *note);
