/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/ranking/ranking-table.h"

#include <glib/gi18n.h>

#include "base/terminal.h"
#include "report/markdown/markdown-escape.h"
#include "report/ranking/ranking-report.h"
#include "report/text/text-style.h"
#include "wording/ranking.h"

#define COLUMN_GAP 3
#define WIDEST_NAME 48
#define MOST_VARIANTS_ACROSS 6
#define MARKDOWN_WIDTH 100
#define MARKDOWN_NAME_WIDTH 32

typedef struct
{
  char *text;
  char *aside; /* a lesser figure after it; may be NULL */
  gboolean is_name;
  gboolean is_first;
  gboolean is_gap;
} Cell;

/* A table as text and Markdown both show it. Its first line holds the headings. */
typedef struct
{
  const TareRanking *ranking;
  const TareReportOptions *options;
  GArray *cells;
  guint n_columns;
} Grid;

static void
clear_cell (gpointer data)
{
  g_free (((Cell *) data)->text);
  g_free (((Cell *) data)->aside);
}

static void
grid_clear (Grid *grid)
{
  g_array_unref (grid->cells);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Grid, grid_clear)

static void
add_cell (Grid *grid, Cell cell)
{
  if (cell.text == NULL)
    cell.text = g_strdup ("");
  g_array_append_val (grid->cells, cell);
}

static void
add_name (Grid *grid, const char *name)
{
  add_cell (grid, (Cell){ tare_ranking_filter_text (grid->ranking, name, grid->options), .is_name = TRUE });
}

static void
add_value (Grid *grid, const TareContest *contest, const TareContender *contender, char *aside)
{
  add_cell (grid, (Cell){ tare_contender_format_starred (contest, contender), aside,
                          .is_first = contender->placing == TARE_PLACING_FIRST,
                          .is_gap = !tare_contender_is_ranked (contender) });
}

static void
list_variants (Grid *grid, const TareContest *contest)
{
  const char *const headings[] = { _ ("Variant"), _ ("Place"), _ ("Value"), _ ("Ratio"), _ ("Interval") };
  guint order[TARE_MAX_VARIANTS];

  grid->n_columns = G_N_ELEMENTS (headings);
  for (guint i = 0; i < grid->n_columns; i++)
    add_cell (grid, (Cell){ g_strdup (headings[i]) });
  tare_case_order_variants (contest, contest->cases, order);
  for (guint i = 0; i < contest->n_variants; i++)
    {
      const TareContender *contender = &contest->cases->contenders[order[i]];

      add_name (grid, contest->variants[order[i]]);
      add_cell (grid, (Cell){ contender->place > 0 ? g_strdup_printf ("%u", contender->place) : NULL });
      add_value (grid, contest, contender, NULL);
      add_cell (grid, (Cell){ tare_contender_format_ratio (contest->cases, contender) });
      add_cell (grid, (Cell){ tare_contender_format_interval (contest->cases, contender) });
    }
}

static void
list_cases (Grid *grid, const TareContest *contest)
{
  grid->n_columns = contest->n_variants + 1;
  add_cell (grid,
            (Cell){ g_strdup (tare_contest_get_case_heading (contest)), .is_name = contest->over != NULL });
  for (guint i = 0; i < contest->n_variants; i++)
    add_name (grid, contest->variants[i]);
  for (const TareCase *subject = contest->cases; subject < contest->cases + contest->n_cases; subject++)
    {
      add_name (grid, subject->label);
      for (guint i = 0; i < contest->n_variants; i++)
        add_value (grid, contest, &subject->contenders[i],
                   tare_contender_format_ratio (subject, &subject->contenders[i]));
    }
}

static void
list_cases_across (Grid *grid, const TareContest *contest)
{
  const TareCase *end = contest->cases + contest->n_cases;

  grid->n_columns = contest->n_cases + 1;
  add_cell (grid, (Cell){ g_strdup (_ ("Variant")) });
  for (const TareCase *subject = contest->cases; subject < end; subject++)
    {
      g_autofree char *title = tare_case_format_title (contest, subject);

      add_name (grid, title);
    }
  for (guint i = 0; i < contest->n_variants; i++)
    {
      add_name (grid, contest->variants[i]);
      for (const TareCase *subject = contest->cases; subject < end; subject++)
        add_value (grid, contest, &subject->contenders[i],
                   tare_contender_format_ratio (subject, &subject->contenders[i]));
    }
}

static Grid
grid_begin (const TareRanking *ranking, const TareContest *contest, const TareReportOptions *options)
{
  Grid grid = { ranking, options, g_array_new (FALSE, FALSE, sizeof (Cell)) };

  g_array_set_clear_func (grid.cells, clear_cell);
  if (contest->n_cases == 1)
    list_variants (&grid, contest);
  else if (contest->n_variants > MAX (MOST_VARIANTS_ACROSS, contest->n_cases))
    list_cases_across (&grid, contest);
  else
    list_cases (&grid, contest);
  return grid;
}

static guint
count_lines (const Grid *grid)
{
  return grid->cells->len / grid->n_columns;
}

static const Cell *
get_cell (const Grid *grid, guint line, guint column)
{
  return &g_array_index (grid->cells, Cell, (gsize) line * grid->n_columns + column);
}

typedef struct
{
  guint text;
  guint aside; /* with the space before it */
} Widths;

static Widths *
measure_columns (const Grid *grid, guint widest_name)
{
  Widths *widths = g_new0 (Widths, grid->n_columns);

  for (guint i = 0; i < grid->cells->len; i++)
    {
      const Cell *cell = &g_array_index (grid->cells, Cell, i);
      g_autofree char *escaped = cell->is_name ? tare_terminal_escape (cell->text) : NULL;
      guint width = tare_terminal_measure (escaped != NULL ? escaped : cell->text);
      Widths *column = &widths[i % grid->n_columns];

      column->text = MAX (column->text, MIN (width, widest_name));
      if (cell->aside != NULL)
        column->aside = MAX (column->aside, tare_terminal_measure (cell->aside) + 1);
    }
  return widths;
}

/* Variants that do not fit go into further blocks, each led by the first column. Returns where this ends. */
static guint
end_block (const Grid *grid, const Widths *widths, guint start, guint room)
{
  guint end = start, used = widths[0].text;

  for (; end < grid->n_columns; end++)
    {
      used += COLUMN_GAP + widths[end].text + widths[end].aside;
      if (room > 0 && used > room && end > start)
        break;
    }
  return end;
}

static void
append_text_cell (GString *out, const Cell *cell, Widths widths, gboolean is_figure, gboolean is_heading,
                  const TareReportOptions *options)
{
  g_autofree char *escaped = tare_terminal_escape (cell->text);
  g_autofree char *shortened = tare_terminal_shorten (escaped, widths.text);
  gsize start = out->len;

  tare_terminal_append_padded (out, shortened, widths.text, is_figure);
  tare_text_apply_style (out, start,
                         cell->is_first ? TARE_STYLE_GOOD
                         : cell->is_gap ? TARE_STYLE_DOUBTFUL
                         : is_heading   ? TARE_STYLE_DIM
                                        : TARE_STYLE_PLAIN,
                         options);
  start = out->len;
  tare_terminal_append_padded (out, cell->aside != NULL ? cell->aside : "", widths.aside, TRUE);
  tare_text_apply_style (out, start, cell->aside != NULL ? TARE_STYLE_DIM : TARE_STYLE_PLAIN, options);
}

void
tare_text_append_contest (GString *out, const TareRanking *ranking, const TareContest *contest,
                          const TareReportOptions *options)
{
  g_auto (Grid) grid = grid_begin (ranking, contest, options);
  g_autofree Widths *widths =
      measure_columns (&grid, options->width > 0 ? MIN (options->width / 2, WIDEST_NAME) : G_MAXUINT);

  for (guint start = 1, end; start < grid.n_columns; start = end)
    {
      end = end_block (&grid, widths, start, options->width);
      g_string_append (out, start > 1 ? "\n" : "");
      for (guint line = 0; line < count_lines (&grid); line++)
        {
          append_text_cell (out, get_cell (&grid, line, 0), widths[0], FALSE, line == 0, options);
          for (guint column = start; column < end; column++)
            {
              tare_terminal_append_padded (out, "", COLUMN_GAP, FALSE);
              append_text_cell (out, get_cell (&grid, line, column), widths[column], TRUE, line == 0,
                                options);
            }
          tare_text_drop_padding (out);
          g_string_append_c (out, '\n');
        }
    }
}

static void
append_markdown_cell (GString *out, const Cell *cell, gboolean is_figure)
{
  g_string_append_c (out, is_figure ? TARE_BLOCK_FIGURE_CELL : TARE_BLOCK_CELL);
  if (cell->is_first)
    g_string_append_c (out, TARE_MARK_STRONG);
  if (cell->is_name)
    tare_markdown_append_broken_code (out, cell->text, MARKDOWN_NAME_WIDTH);
  else
    tare_markdown_append_prose (out, cell->text);
  if (cell->is_first)
    g_string_append_c (out, TARE_MARK_STRONG);
  if (cell->aside != NULL)
    g_string_append_printf (out, " %c%s%c", TARE_MARK_SMALL, cell->aside, TARE_MARK_SMALL);
}

void
tare_markdown_append_contest (GString *out, const TareRanking *ranking, const TareContest *contest,
                              const TareReportOptions *options)
{
  g_auto (Grid) grid = grid_begin (ranking, contest, options);
  g_autofree Widths *widths = measure_columns (&grid, MARKDOWN_NAME_WIDTH);

  for (guint start = 1, end; start < grid.n_columns; start = end)
    {
      end = end_block (&grid, widths, start, MARKDOWN_WIDTH);
      g_string_append_c (out, TARE_BLOCK_TABLE);
      for (guint line = 0; line < count_lines (&grid); line++)
        {
          append_markdown_cell (out, get_cell (&grid, line, 0), FALSE);
          for (guint column = start; column < end; column++)
            append_markdown_cell (out, get_cell (&grid, line, column), TRUE);
          g_string_append_c (out, TARE_BLOCK_ROW_END);
        }
    }
}
