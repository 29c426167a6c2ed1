/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/invocation.h"
#include "store/addition.h"
#include "store/entry.h"
#include "workspace/source.h"
#include "workspace/stamper.h"

/* What the commands that read and store sets have in common. */

#define TARE_BUILD_OPTION "--build"

/* Returns how to tell of a set: "@v1.4 (12 series, 3 runs)". */
char *tare_entry_describe (const TareEntry *entry);

/* Likewise by id. If another program has removed the set meanwhile, it is only the reference. */
char *tare_stored_set_describe (TareStore *store, gint64 id);

/* Tells of the files that a folder skips. @source may be NULL. */
void tare_source_tell_skipped (const TareSource *source);

/* "@baseline" is one set. Tells if that is less than its suite has baselines for. */
void tare_source_tell_left_out (const TareSource *source, TareStore *store);

/* Reads a SOURCE to be stored, under the invocation's options, and tells of the files that a folder skips. */
TareSource *tare_invocation_load_source (const TareInvocation *invocation, const char *text,
                                         const char *build, GError **error);

/* Tells of the files that got no commit. */
void tare_stamper_tell_outdated (const TareStamper *stamper);

/* Tells of the repeats that were left out beside what was added to a set, and warns if that measured other
 * code. */
void tare_addition_tell (const TareAddition *addition, TareStamper *stamper, TareStore *store, gint64 set_id);
