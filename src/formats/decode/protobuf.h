/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Protocol Buffers' wire format. */

/* What is left to read of a message, or of a packed list of numbers. */
typedef struct
{
  const guint8 *next;
  const guint8 *end;
  gboolean is_damaged; /* reading stopped at something malformed or cut short */
} TareWire;

typedef struct
{
  guint64 number;
  gboolean has_content; /* rather than a value */
  guint64 value;        /* of a varint */
  TareWire content;     /* of a string, a message or a packed list; else empty */
} TareWireField;

/* Both return FALSE at the end, and at damage. */
gboolean tare_wire_read_varint (TareWire *wire, guint64 *value);
gboolean tare_wire_read_field (TareWire *wire, TareWireField *field);
