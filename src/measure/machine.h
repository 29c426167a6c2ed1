/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/environment.h"

/* Records this machine's processor, governor and system. What cannot be found out is left unset. */
void tare_machine_describe (TareEnvironment *facts);

/* Records the load average of the last minute under @key. */
void tare_machine_describe_load (TareEnvironment *facts, const char *key);
