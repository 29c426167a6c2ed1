/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Joins the parts that are neither NULL nor empty. Returns NULL if there are none; free it. */
char *tare_join_array (const char *separator, const char *const *parts, gsize n_parts);

#define tare_join(separator, ...)                                                                            \
  tare_join_array (separator, (const char *[]){ __VA_ARGS__ },                                               \
                   G_N_ELEMENTS (((const char *[]){ __VA_ARGS__ })))
