/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/result-set.h"

typedef enum
{
  TARE_EXPORT_DEFAULT = 0,
  TARE_EXPORT_PRIVATE = 1 << 0, /* keep the private facts, such as the host name, and the origin's folder */
} TareExportFlags;

/* Returns @set as Tare's own versioned JSON, which reads back as the same set, bit for bit. */
char *tare_export_set (const TareResultSet *set, TareExportFlags flags);
