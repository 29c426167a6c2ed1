/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Far above real use, and low enough that a file at the limits is read in under 2 GB. See docs/limits.md. */

#define TARE_MAX_FILE_SIZE (400 * 1000 * 1000) /* bytes, after decompression and decoding */
#define TARE_MAX_DEPTH 200                     /* of nested JSON or XML */
#define TARE_MAX_JSON_VALUES 8000000           /* other than those in arrays of numbers */
#define TARE_MAX_SAMPLES 40000000              /* in one file */
#define TARE_MAX_RUNS 2500000                  /* in one file, over all series */
#define TARE_MAX_SERIES 500000                 /* in one file */
#define TARE_MAX_BUILDS 10000                  /* in one file */
#define TARE_MAX_NAME_LENGTH 16384             /* bytes of a benchmark's, metric's or build's name */
#define TARE_MAX_RECORD_KEYS 1000              /* different keys among JSON records */
#define TARE_MAX_COLUMNS 100000                /* of a table */
