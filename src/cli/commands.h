/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Each command receives its own name as argv[0], and returns the exit status. */

int tare_command_compare (int argc, char **argv);
int tare_command_show (int argc, char **argv);
int tare_command_rank (int argc, char **argv);
int tare_command_explain (int argc, char **argv);
int tare_command_trend (int argc, char **argv);
int tare_command_baseline (int argc, char **argv);
int tare_command_import (int argc, char **argv);
int tare_command_list (int argc, char **argv);
int tare_command_remove (int argc, char **argv);
int tare_command_adopt (int argc, char **argv);
int tare_command_export (int argc, char **argv);
int tare_command_measure (int argc, char **argv);
int tare_command_serve (int argc, char **argv);
int tare_command_bisect (int argc, char **argv);
int tare_command_backfill (int argc, char **argv);
int tare_command_demo (int argc, char **argv);
