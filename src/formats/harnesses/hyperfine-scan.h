/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/identity.h"

/* hyperfine writes the commands of a scan with their parameters filled in. This gives each TareIdentity of
 * @roster, whose plain name is such a command, the command as typed for its own name: "sleep {n}". */
void tare_hyperfine_name_templates (GPtrArray *roster);
