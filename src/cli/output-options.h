/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cli/invocation.h"

/* Returns the options for the kind of report that @groups names. They fill @output, which must outlive them.
 */
GOptionGroup *tare_output_create_options (TareOutput *output, TareOptionGroups groups);
