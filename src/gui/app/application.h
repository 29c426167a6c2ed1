/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* Each start is a program of its own, since it has its own working folder, store and standard input. */
#define TARE_TYPE_APPLICATION (tare_application_get_type ())
G_DECLARE_FINAL_TYPE (TareApplication, tare_application, TARE, APPLICATION, AdwApplication)

TareApplication *tare_application_new (void);
