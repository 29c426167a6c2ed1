/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/protobuf.h"

enum
{
  WIRE_VARINT = 0,
  WIRE_FIXED_64 = 1,
  WIRE_CONTENT = 2,
  WIRE_FIXED_32 = 5,
};

gboolean
tare_wire_read_varint (TareWire *wire, guint64 *value)
{
  if (wire->next == wire->end)
    return FALSE;
  *value = 0;
  for (guint shift = 0; shift < 64 && wire->next < wire->end; shift += 7)
    {
      *value |= (guint64) (*wire->next & 0x7f) << shift;
      if (*wire->next++ < 0x80)
        return TRUE;
    }
  wire->is_damaged = TRUE;
  return FALSE;
}

static gboolean
read_content (TareWire *wire, guint64 size, TareWire *content)
{
  if (size > (guint64) (wire->end - wire->next))
    return FALSE;
  *content = (TareWire){ wire->next, wire->next + size };
  wire->next += size;
  return TRUE;
}

gboolean
tare_wire_read_field (TareWire *wire, TareWireField *field)
{
  guint64 tag, size;
  TareWire skipped;
  gboolean is_whole = FALSE;

  if (!tare_wire_read_varint (wire, &tag))
    return FALSE;

  guint type = tag & 7;

  *field = (TareWireField){ .number = tag >> 3, .has_content = type == WIRE_CONTENT };
  if (type == WIRE_VARINT)
    is_whole = tare_wire_read_varint (wire, &field->value);
  else if (type == WIRE_CONTENT)
    is_whole = tare_wire_read_varint (wire, &size) && read_content (wire, size, &field->content);
  else if (type == WIRE_FIXED_64 || type == WIRE_FIXED_32)
    is_whole = read_content (wire, type == WIRE_FIXED_64 ? 8 : 4, &skipped);
  wire->is_damaged = !is_whole || field->number == 0;
  return !wire->is_damaged;
}
