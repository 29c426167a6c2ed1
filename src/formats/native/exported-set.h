/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/series.h"

/* What the writer and the reader of Tare's own exported set share. */

#define TARE_EXPORT_VERSION_KEY "tare_set"
#define TARE_EXPORT_VERSION 1

typedef enum
{
  TARE_FIELD_STRING, /* char *; NULL is left out */
  TARE_FIELD_DOUBLE, /* NAN is left out */
  TARE_FIELD_COUNT,  /* gsize; 0 is left out, as for the rest */
  TARE_FIELD_INT64,
  TARE_FIELD_UINT32,
  TARE_FIELD_BOOLEAN,
} TareFieldType;

/* A member of a struct, and its key in the file. Lists end with a NULL key. */
typedef struct
{
  const char *key;
  TareFieldType type;
  gsize offset;
} TareField;

extern const TareField tare_set_fields[];
extern const TareField tare_series_fields[];
extern const TareField tare_calibration_fields[];
extern const TareField tare_run_fields[];
extern const TareField tare_summary_fields[];

/* The name of each bit of TareSeriesFlags, from the lowest; ended by NULL. */
extern const char *const tare_series_flag_names[];
