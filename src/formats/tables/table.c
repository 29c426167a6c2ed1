/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tables of measurements in delimited text. shape.c finds the table in the text, columns.c interprets its
 * header, and rows.c reads it. */

#include <glib/gi18n.h>

#include "formats/format.h"
#include "formats/tables/rows.h"
#include "formats/tables/shape.h"

static gboolean
recognise (const TareInput *input)
{
  TareTableShape shape;

  return tare_table_shape_find (input, &shape);
}

static gboolean
read_table (TareInput *input, GError **error)
{
  TareTableShape shape;

  tare_table_shape_find (input, &shape);
  if (shape.n_columns == 0)
    return tare_input_fail (input, error, TARE_ERROR_UNRECOGNISED, 0,
                            _ ("Its first lines hold no table of figures. Check the file and --delimiter."));

  g_autoptr (TareTable) table =
      tare_table_new (input->text, input->length, input->path, shape.delimiter, input->options->decimal_mark);

  tare_table_shape_enter (&shape, table);
  return tare_read_table_rows (input, table, shape.n_columns, error);
}

const TareFormat tare_format_table = {
  .id = "table",
  .title = N_ ("Table or list of numbers"),
  .syntax = TARE_SYNTAX_TEXT,
  .recognise = recognise,
  .read = read_table,
};
