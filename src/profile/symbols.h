/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "profile/profile.h"

/* Turns a function's @name and the @path of its file or object, as a profiler spells them, into what stays
 * the same from build to build and gives away no folder. Lines, addresses and the marks of compilers and
 * profilers go, and a name that is only an address becomes TARE_UNKNOWN_FUNCTION. Both are valid UTF-8, and
 * @path may be empty. Returns whose code they showed it to be. */
TareAuthor tare_symbol_tidy (GString *name, GString *path, TareProfileFormat format);
