/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Each command receives its own name as argv[0], and returns the exit status. */

int tare_command_compare (char **argv);
int tare_command_show (char **argv);
int tare_command_rank (char **argv);
int tare_command_explain (char **argv);
int tare_command_trend (char **argv);
int tare_command_baseline (char **argv);
int tare_command_import (char **argv);
int tare_command_list (char **argv);
int tare_command_remove (char **argv);
int tare_command_adopt (char **argv);
int tare_command_export (char **argv);
int tare_command_measure (char **argv);
int tare_command_serve (char **argv);
int tare_command_bisect (char **argv);
int tare_command_backfill (char **argv);
int tare_command_demo (char **argv);
