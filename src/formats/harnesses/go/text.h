/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/input.h"

/* Reads the output of `go test -bench`, which ends in a NUL, into the sets of @input. @date may be 0. */
gboolean tare_go_read_text (TareInput *input, const char *text, gsize length, gint64 date, GError **error);
