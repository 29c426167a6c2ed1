/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A hint for a block that is about to be filled: faulting megabytes in page by page costs half as much as
 * parsing them. It does nothing for a small block. */
void tare_ask_for_huge_pages (void *block, gsize size);
