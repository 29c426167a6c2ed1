/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/explanation-report.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/terminal.h"
#include "report/markdown/markdown-escape.h"
#include "report/text/text-style.h"
#include "wording/explanation.h"
#include "wording/functions.h"

#define MOST_ROWS 10 /* of each shift */
#define MOST_VERBOSE_ROWS 30
#define MOST_JSON_FUNCTIONS 1000 /* beyond which only those that were tested are listed */
#define GAP 2
#define LEAST_NAME_WIDTH 16
#define MOST_NAME_WIDTH 60
#define MARKDOWN_NAME_WIDTH 120
#define MARKDOWN_LINE_WIDTH 32

/* The first row has the headings. */
typedef struct
{
  GPtrArray *cells;                   /* row by row; NULL where empty */
  GArray *shifts;                     /* TareFunctionShift, of each row */
  guint widths[TARE_N_CAUSE_COLUMNS]; /* 0 for a column that no function fills */
  char *omission;                     /* a sentence, or NULL */
} CauseTable;

static void
clear_table (CauseTable *table)
{
  g_ptr_array_unref (table->cells);
  g_array_unref (table->shifts);
  g_free (table->omission);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CauseTable, clear_table)

static const char *
get_cell (const CauseTable *table, guint row, TareCauseColumn column)
{
  const char *cell = g_ptr_array_index (table->cells, row * TARE_N_CAUSE_COLUMNS + column);

  return cell != NULL ? cell : "";
}

static gboolean
holds_names (TareCauseColumn column)
{
  return column == TARE_CAUSE_COLUMN_FUNCTION || column == TARE_CAUSE_COLUMN_CALLER;
}

static void
add_rows (CauseTable *table, const TareExplanation *explanation, TareFunctionShift shift, guint most)
{
  g_autoptr (GPtrArray) changes = tare_explanation_list_changes (explanation, shift, most);

  for (guint i = 0; i < changes->len; i++)
    {
      g_array_append_val (table->shifts, shift);
      for (TareCauseColumn column = 0; column < TARE_N_CAUSE_COLUMNS; column++)
        g_ptr_array_add (table->cells, tare_explanation_format_cell (explanation, changes->pdata[i], column));
    }
}

static CauseTable
make_table (const TareExplanation *explanation, const TareReportOptions *options)
{
  CauseTable table = { g_ptr_array_new_with_free_func (g_free),
                       g_array_new (FALSE, TRUE, sizeof (TareFunctionShift)) };
  guint most = options->verbose ? MOST_VERBOSE_ROWS : MOST_ROWS;

  g_array_set_size (table.shifts, 1);
  for (TareCauseColumn column = 0; column < TARE_N_CAUSE_COLUMNS; column++)
    g_ptr_array_add (table.cells, tare_explanation_format_heading (explanation, column));
  add_rows (&table, explanation, TARE_FUNCTION_SLOWER, most);
  add_rows (&table, explanation, TARE_FUNCTION_FASTER, most);

  guint n_omitted = explanation->n_named + explanation->n_faster - (table.shifts->len - 1);

  if (n_omitted > 0)
    table.omission = tare_describe_omitted_functions (n_omitted);
  add_rows (&table, explanation, TARE_FUNCTION_STEADY, options->verbose ? most : 0);
  for (TareCauseColumn column = 0; column < TARE_N_CAUSE_COLUMNS; column++)
    for (guint row = table.shifts->len; row-- > 0 && (row > 0 || table.widths[column] > 0);)
      table.widths[column] =
          MAX (table.widths[column], tare_terminal_measure (get_cell (&table, row, column)));
  return table;
}

static const char *
get_symbol (const CauseTable *table, guint row)
{
  static const char *const symbols[] = {
    [TARE_FUNCTION_STEADY] = "", [TARE_FUNCTION_SLOWER] = "▲", [TARE_FUNCTION_FASTER] = "▼"
  };

  return symbols[g_array_index (table->shifts, TareFunctionShift, row)];
}

static guint
measure_table (const CauseTable *table)
{
  guint width = 0;

  for (TareCauseColumn column = 0; column < TARE_N_CAUSE_COLUMNS; column++)
    width += table->widths[column] > 0 ? table->widths[column] + GAP : 0;
  return width;
}

/* The columns that can be worked out from the others give way first, and then the middles of names. */
static void
fit_table (CauseTable *table, guint width)
{
  static const TareCauseColumn spare[] = { TARE_CAUSE_COLUMN_AFTER, TARE_CAUSE_COLUMN_INTERVAL,
                                           TARE_CAUSE_COLUMN_BEFORE };
  guint *name = &table->widths[TARE_CAUSE_COLUMN_FUNCTION],
        *caller = &table->widths[TARE_CAUSE_COLUMN_CALLER];

  if (width == 0)
    return;
  *name = MIN (*name, MOST_NAME_WIDTH);
  *caller = MIN (*caller, MOST_NAME_WIDTH / 2);
  for (gsize i = 0; i < G_N_ELEMENTS (spare) && measure_table (table) > width; i++)
    table->widths[spare[i]] = 0;
  while (measure_table (table) > width && MAX (*name, *caller) > LEAST_NAME_WIDTH)
    (*(*name > *caller ? name : caller))--;
}

static void
append_text_row (GString *out, const CauseTable *table, guint row, const TareReportOptions *options)
{
  static const TareStyle styles[] = { TARE_STYLE_DIM, TARE_STYLE_BAD, TARE_STYLE_GOOD };
  TareFunctionShift shift = g_array_index (table->shifts, TareFunctionShift, row);
  gsize line_start = out->len;

  tare_terminal_append_padded (out, get_symbol (table, row), GAP, FALSE);
  for (TareCauseColumn column = 0; column < TARE_N_CAUSE_COLUMNS; column++)
    if (table->widths[column] > 0)
      {
        g_autofree char *cell = tare_terminal_shorten (get_cell (table, row, column), table->widths[column]);
        gsize start = out->len;

        tare_terminal_append_padded (out, cell, table->widths[column] + (column > 0 ? GAP : 0),
                                     !holds_names (column));
        if (column == TARE_CAUSE_COLUMN_CALLER)
          g_string_insert (out, (gssize) start, "  ");
        if (column == TARE_CAUSE_COLUMN_ADDED && shift != TARE_FUNCTION_STEADY)
          tare_text_apply_style (out, start, styles[shift], options);
      }
  tare_text_drop_padding (out);
  if (shift == TARE_FUNCTION_STEADY)
    tare_text_apply_style (out, line_start, styles[shift], options);
  g_string_append_c (out, '\n');
}

static GPtrArray *
list_notes (const TareExplanation *explanation, const CauseTable *table)
{
  GPtrArray *notes = tare_explanation_list_notes (explanation);

  if (table->omission != NULL)
    g_ptr_array_insert (notes, 0, g_strdup (table->omission));
  return notes;
}

static void
render_text (GString *out, const TareExplanation *explanation, const TareReportOptions *options)
{
  g_autofree char *headline = tare_explanation_describe_headline (explanation);
  g_autofree char *basis = tare_explanation_describe_basis (explanation);
  g_auto (CauseTable) table = make_table (explanation, options);
  g_autoptr (GPtrArray) notes = list_notes (explanation, &table);

  tare_text_append_paragraph (out, "", headline,
                              tare_text_style_for_tone (tare_explanation_get_tone (explanation)), options);
  tare_text_append_paragraph (out, "", basis, TARE_STYLE_DIM, options);
  fit_table (&table, options->width);
  for (guint row = 0; row < table.shifts->len && table.shifts->len > 1; row++)
    append_text_row (g_string_append (out, row == 0 ? "\n" : ""), &table, row, options);
  for (guint i = 0; i < notes->len; i++)
    tare_text_append_paragraph (g_string_append (out, i == 0 ? "\n" : ""), "• ", g_ptr_array_index (notes, i),
                                TARE_STYLE_PLAIN, options);
}

static void
append_document_row (GString *document, const CauseTable *table, guint row)
{
  for (TareCauseColumn column = 0; column < TARE_N_CAUSE_COLUMNS; column++)
    if (table->widths[column] > 0)
      {
        g_autofree char *cell = tare_terminal_shorten (get_cell (table, row, column), MARKDOWN_NAME_WIDTH);

        g_string_append_c (document, holds_names (column) ? TARE_BLOCK_CELL : TARE_BLOCK_FIGURE_CELL);
        if (column == TARE_CAUSE_COLUMN_FUNCTION && *get_symbol (table, row) != '\0')
          g_string_append (g_string_append (document, get_symbol (table, row)), "\u00a0");
        if (row > 0 && holds_names (column))
          tare_markdown_append_broken_code (document, cell, MARKDOWN_LINE_WIDTH);
        else
          tare_markdown_append_prose (document, cell);
      }
  g_string_append_c (document, TARE_BLOCK_ROW_END);
}

static void
append_document (GString *document, const TareExplanation *explanation, TareDocumentMark title,
                 const TareReportOptions *options)
{
  g_autofree char *headline = tare_explanation_describe_headline (explanation);
  g_autofree char *basis = tare_explanation_describe_basis (explanation);
  g_auto (CauseTable) table = make_table (explanation, options);
  g_autoptr (GPtrArray) notes = list_notes (explanation, &table);

  tare_markdown_append_block (document, title, headline);
  tare_markdown_append_block (document, TARE_BLOCK_PARAGRAPH, basis);
  if (table.shifts->len > 1)
    g_string_append_c (document, TARE_BLOCK_TABLE);
  for (guint row = 0; row < table.shifts->len && table.shifts->len > 1; row++)
    append_document_row (document, &table, row);
  if (notes->len > 0)
    g_string_append_c (document, TARE_BLOCK_LIST);
  for (guint i = 0; i < notes->len; i++)
    tare_markdown_append_block (document, TARE_MARK_ITEM, g_ptr_array_index (notes, i));
}

void
tare_explanation_append_section (GString *document, const TareExplanation *explanation,
                                 const TareReportOptions *options)
{
  append_document (document, explanation, TARE_BLOCK_HEADING, options);
}

static const char *
get_name (const TareFunction *function)
{
  return function != NULL ? function->name : NULL;
}

static void
set_amounts (JsonObject *object, const TareFunctionChange *change)
{
  tare_json_set_number (object, "before", change->mean[TARE_SIDE_BASELINE]);
  tare_json_set_number (object, "after", change->mean[TARE_SIDE_CANDIDATE]);
  tare_json_set_number (object, "added", change->added);
  tare_json_set_number (object, "low", change->low);
  tare_json_set_number (object, "high", change->high);
  tare_json_set_number (object, "p", change->p);
}

static JsonObject *
describe_function (const TareExplanation *explanation, guint index)
{
  const TareFunctionChange *change = tare_explanation_get_change (explanation, index);
  JsonObject *object = json_object_new ();

  tare_json_set_string (object, "name", change->function->name);
  tare_json_set_string (object, "place", *change->function->place != '\0' ? change->function->place : NULL);
  json_object_set_boolean_member (object, "named", change->shift == TARE_FUNCTION_SLOWER);
  json_object_set_boolean_member (object, "faster", change->shift == TARE_FUNCTION_FASTER);
  set_amounts (object, change);
  tare_json_set_number (object, "share", tare_explanation_get_share (explanation, change));
  tare_json_set_string (object, "caller", get_name (change->caller.function));
  tare_json_set_string (object, "callee", get_name (change->callee.function));
  return object;
}

static JsonObject *
describe_head (const TareExplanation *explanation)
{
  static const char *const tests[] = { "paired", "unpaired", "pooled", "exact" };
  JsonObject *head = json_object_new ();
  g_autofree char *headline = tare_explanation_describe_headline (explanation);
  g_autoptr (GPtrArray) notes = tare_explanation_list_notes (explanation);

  json_object_set_int_member (head, "format", 1);
  tare_json_set_string (head, "headline", headline);
  tare_json_set_string (head, "cause", tare_cause_to_id (explanation->cause));
  json_object_set_boolean_member (head, "spread_out", explanation->cause == TARE_CAUSE_SPREAD_OUT);
  json_object_set_boolean_member (head, "provisional", explanation->is_provisional);
  tare_json_set_string (head, "profiler", tare_profile_format_to_id (explanation->profiles->format));
  tare_json_set_string (head, "test", tests[explanation->test]);
  tare_json_set_string (head, "charged_to", explanation->is_own != NULL ? "own-code" : "self");
  tare_json_set_string (head, "unit", explanation->profiles->unit);

  JsonObject *runs = tare_json_set_object (head, "runs");

  json_object_set_int_member (runs, "before", explanation->profiles->n_side_runs[TARE_SIDE_BASELINE]);
  json_object_set_int_member (runs, "after", explanation->profiles->n_side_runs[TARE_SIDE_CANDIDATE]);
  set_amounts (tare_json_set_object (head, "total"), &explanation->total);
  tare_json_set_number (head, "unknown_share", explanation->unknown_share);

  JsonArray *sentences = tare_json_set_array (head, "notes");

  for (guint i = 0; i < notes->len; i++)
    json_array_add_element (sentences, tare_json_new_string (g_ptr_array_index (notes, i)));
  return head;
}

static gboolean
is_in_json (const TareExplanation *explanation, guint index)
{
  const TareFunctionChange *change = tare_explanation_get_change (explanation, index);

  return index < MOST_JSON_FUNCTIONS || change->shift != TARE_FUNCTION_STEADY || !isnan (change->p);
}

JsonObject *
tare_explanation_to_json (const TareExplanation *explanation)
{
  JsonObject *object = describe_head (explanation);
  JsonArray *functions = tare_json_set_array (object, "functions");

  for (guint i = 0; i < explanation->changes->len; i++)
    if (is_in_json (explanation, i))
      json_array_add_object_element (functions, describe_function (explanation, i));
  return object;
}

static void
render_json (GString *out, const TareExplanation *explanation)
{
  TareJsonOutput document = { out, TRUE };

  tare_json_output_begin (&document, describe_head (explanation), "functions");
  for (guint i = 0; i < explanation->changes->len; i++)
    if (is_in_json (explanation, i))
      tare_json_output_add (&document, describe_function (explanation, i));
  tare_json_output_end (&document);
}

void
tare_render_explanation (GString *out, gconstpointer explanation, const TareReportOptions *options)
{
  g_autoptr (GString) document = g_string_new (NULL);

  if (options->format == TARE_REPORT_JSON)
    render_json (out, explanation);
  else if (options->format == TARE_REPORT_TEXT)
    render_text (out, explanation, options);
  else
    {
      append_document (document, explanation, TARE_BLOCK_TITLE, options);
      tare_document_write_markdown (out, document->str);
    }
}
