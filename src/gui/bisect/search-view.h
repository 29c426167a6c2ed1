/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "model/bisection.h"

/* A search for a commit: its lanes and steps, and in the end its answer. Its buttons activate
 * "bisect.compare" and "bisect.copy". */
#define TARE_TYPE_SEARCH_VIEW (tare_search_view_get_type ())
G_DECLARE_FINAL_TYPE (TareSearchView, tare_search_view, TARE, SEARCH_VIEW, AdwBin)

/* Takes @bisection, which may be NULL, and shows it as under way. */
void tare_search_view_take (TareSearchView *self, TareBisection *bisection);

/* What is on show, or NULL. */
const TareBisection *tare_search_view_get (TareSearchView *self);

/* These add to a search that is on show what it found, or which suspects were left when it was stopped. */
void tare_search_view_show_answer (TareSearchView *self);
void tare_search_view_show_stop (TareSearchView *self);

/* Hides the buttons of an answer while one of them is at work. */
void tare_search_view_hide_offers (TareSearchView *self);
