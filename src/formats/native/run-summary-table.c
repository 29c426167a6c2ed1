/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Run summaries as a table whose headers are the keys of the JSON records. */

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/format.h"
#include "formats/native/run-summary.h"
#include "formats/tables/row-checks.h"

typedef struct
{
  int texts[TARE_SUMMARY_N_TEXTS];
  int figures[TARE_SUMMARY_N_FIGURES];
  int frames;
  int gc_available;
} Columns;

static gboolean
has_column (const TareTable *table, const char *name)
{
  return tare_table_find_column (table, name) >= 0;
}

/* A table that lacks a required column is still claimed, to be told so, unless it names benchmarks. */
static TareTable *
open_table (const TareInput *input)
{
  static const char *const figures[] = { "p95_ms", TARE_SUMMARY_FRAMES_KEY, "expected_samples" };

  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    {
      g_autoptr (TareTable) table = tare_input_open_table (input, (const char *[]){ figures[i], NULL });

      if (table != NULL
          && (has_column (table, "pair_id") || has_column (table, "event_id")
              || (has_column (table, "build") && has_column (table, "scenario")
                  && !has_column (table, "pair"))))
        return g_steal_pointer (&table);
    }
  return NULL;
}

static gboolean
recognise (const TareInput *input)
{
  g_autoptr (TareTable) table = open_table (input);

  return table != NULL;
}

static Columns
find_columns (TareTable *table)
{
  Columns columns = {
    .frames = tare_table_find_column (table, TARE_SUMMARY_FRAMES_KEY),
    .gc_available = tare_table_find_column (table, TARE_SUMMARY_GC_AVAILABLE_KEY),
  };

  for (int i = 0; i < TARE_SUMMARY_N_TEXTS; i++)
    columns.texts[i] = tare_table_find_column (table, tare_summary_text_keys[i]);
  for (int i = 0; i < TARE_SUMMARY_N_FIGURES; i++)
    {
      columns.figures[i] = tare_table_find_column (table, tare_summary_figures[i].key);
      tare_table_expect_figures (table, columns.figures[i]);
    }
  return columns;
}

static gboolean
read_figure (const TareInput *input, TareTable *table, int column, TareSummaryFigure figure, double *value,
             GError **error)
{
  const TareSummaryFigureInfo *info = &tare_summary_figures[figure];
  TareCell cell;
  double factor = 1;

  if (!tare_table_read_cell (table, column, &cell, error))
    return FALSE;
  if (figure == TARE_SUMMARY_OVER_BUDGET_SHARE && g_str_equal (cell.unit, "%"))
    factor = 0.01;
  else if (cell.kind == TARE_CELL_NUMBER && *cell.unit != '\0'
           && !tare_unit_find_factor (cell.unit, info->unit, &factor))
    return tare_input_damaged (input, error, tare_table_get_line (table),
                               _ ("“%s” is not a unit of “%s”. Write the bare number."), cell.unit,
                               info->key);
  *value = cell.value * factor;
  return TRUE;
}

static gboolean
read_frames (const TareInput *input, const TareTable *table, const char *list, TareRun *frames,
             GError **error)
{
  /* In "16,5 17,2" the commas are no separators, and the cell is refused rather than read as four frames. */
  gboolean commas_separate = strpbrk (list, "[.") != NULL || strpbrk (list, " ;|") == NULL;
  const char *separators = commas_separate ? "[] ;|," : " ;|";

  for (const char *p = list + strspn (list, separators); *p != '\0'; p += strspn (p, separators))
    {
      double value;

      p = tare_number_scan (p, &value);
      if (p == NULL || strchr (separators, *p) == NULL)
        return tare_input_damaged (input, error, tare_table_get_line (table),
                                   _ ("frames_ms is not a list of numbers. Write them with decimal points, "
                                      "and spaces between them."));
      tare_run_add_sample (frames, value);
    }
  return TRUE;
}

static gboolean
read_row (const TareInput *input, TareSummaries *summaries, TareTable *table, const Columns *columns,
          GError **error)
{
  static const char *const yes[] = { "true", "yes", "1", NULL };
  const char *frame_list = tare_table_get_cell (table, columns->frames);
  g_autoptr (TareRun) frames = *frame_list != '\0' ? tare_run_new () : NULL;
  TareRunSummary record = {
    .line = tare_table_get_line (table),
    .has_p95 = *tare_table_get_cell (table, columns->figures[TARE_SUMMARY_P95]) != '\0',
    .is_gc_available = tare_text_is_one_of (tare_table_get_cell (table, columns->gc_available), yes),
    .frames = frames,
  };

  for (int i = 0; i < TARE_SUMMARY_N_TEXTS; i++)
    record.texts[i] = tare_table_get_cell (table, columns->texts[i]);
  for (int i = 0; i < TARE_SUMMARY_N_FIGURES; i++)
    if (!read_figure (input, table, columns->figures[i], i, &record.figures[i], error))
      return FALSE;
  return read_frames (input, table, frame_list, frames, error)
         && tare_summaries_add (summaries, &record, error);
}

static gboolean
read_summaries (TareInput *input, GError **error)
{
  g_autoptr (TareTable) table = open_table (input);
  g_autoptr (TareSummaries) summaries = tare_summaries_new (input);

  if (table == NULL)
    return tare_input_fail (input, error, TARE_ERROR_UNRECOGNISED, 0,
                            _ ("There is no header with the columns build, pair_id and p95_ms. Add one."));

  Columns columns = find_columns (table);
  g_autoptr (GString) comments = g_string_new (NULL);

  tare_summaries_follow_table (summaries, table);
  while (tare_table_next_row (table))
    if (tare_row_is_remark (table))
      tare_row_note_remark (table, columns.figures[TARE_SUMMARY_P95], comments);
    else if (!tare_row_check_width (input, table, error)
             || !read_row (input, summaries, table, &columns, error))
      return FALSE;
  tare_summaries_finish (summaries);
  tare_row_report_remarks (input, comments);
  return TRUE;
}

const TareFormat tare_format_run_summary_table = {
  .id = "run-summary-table",
  .title = N_ ("Table of run summaries"),
  .syntax = TARE_SYNTAX_TEXT,
  .recognise = recognise,
  .read = read_summaries,
};
