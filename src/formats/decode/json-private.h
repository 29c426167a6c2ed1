/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/decode/json.h"

struct TareJson
{
  const char *key; /* NULL outside an object */
  double number;   /* also 0 or 1 for a boolean */
  union
  {
    const char *text; /* a string, or a number or boolean as written */
    const TareJson *children;
    const double *numbers; /* if it is packed */
  };
  guint32 line;
  guint32 length : 28;
  guint32 type : 3;
  guint32 is_packed : 1;
};

/* Values are carved from a few large blocks, which makes them cheap to create and to free. */
struct TareJsonDocument
{
  TareJson root;
  guint fragment_line;
  gboolean is_output_damaged;
  GPtrArray *blocks;
  char *free_space;
  gsize n_free;
};
