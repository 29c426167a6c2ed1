/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "workspace/session/catcher.h"
#include "workspace/session/request.h"

/* Notices when something that a request depends on is changed from outside. */
typedef struct TareLookout TareLookout;

/* @files_changed tells of the sources and tare.ini, and @store_changed of what other programs stored. */
TareLookout *tare_lookout_new (TareChangedFunc files_changed, TareChangedFunc store_changed,
                               gpointer user_data);
void tare_lookout_free (TareLookout *lookout);

/* Follows @request from now on, and also @fallback, which may be NULL, so that nothing is missed if the
 * window has to go back to that. */
void tare_lookout_follow (TareLookout *lookout, const TareRequest *request, const TareRequest *fallback);

/* What catches the runs of the candidate of the request that is followed; NULL if that is no path. */
TareCatcher *tare_lookout_get_catcher (TareLookout *lookout);
