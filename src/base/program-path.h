/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Returns the path of @name, taken from the folder of the running program, or NULL unless it passes @test. */
char *tare_find_beside_program (const char *name, GFileTest test);

/* Returns the path of a program that is installed in libexec, whether or not it is there. */
char *tare_find_helper_program (const char *name);
