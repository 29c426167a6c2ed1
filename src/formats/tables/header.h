/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* The units that column headers state. Free the results. */

/* Splits "Time (ms)", "time_ms" or "Time [ms]". @unit receives NULL if the header states none. */
void tare_header_split (const char *header, char **word, char **unit);

/* Returns the unit that the whole of @text is, such as "ms" or "(ms)", or NULL. */
char *tare_header_get_bare_unit (const char *text);
