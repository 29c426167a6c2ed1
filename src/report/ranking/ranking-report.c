/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/ranking/ranking-report.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "base/terminal.h"
#include "report/markdown/markdown-escape.h"
#include "report/text/text-style.h"
#include "wording/gate.h"
#include "wording/privacy.h"
#include "wording/ranking.h"
#include "wording/set.h"

#define COLUMN_GAP 3
#define WIDEST_NAME 48
#define MOST_VARIANTS_ACROSS 6
#define MARKDOWN_WIDTH 100
#define MARKDOWN_NAME_WIDTH 32

/* What Markdown keeps free to say that tables are omitted. */
#define OMISSION_ROOM 200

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
  GArray *cells;
  guint n_columns;
} Grid;

typedef struct
{
  const char *title;
  char *text;
} Fact;

typedef struct
{
  const TareRanking *ranking;
  const TareReportOptions *options;
  char *gate; /* NULL without one */
  gboolean passes;
  char *headline;
  GArray *facts;
} Report;

char *
tare_ranking_filter_text (const TareRanking *ranking, const char *text, const TareReportOptions *options)
{
  const TareResultSet *set = ranking->sets->pdata[0];
  gboolean names_commands =
      set->series->len > 0 && (tare_result_set_get_series (set, 0)->flags & TARE_SERIES_INCIDENTAL_NAME);

  return tare_privacy_filter (text, options->private_facts || !(names_commands || ranking->sets->len > 1));
}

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
add_name (Grid *grid, const Report *report, const char *name)
{
  add_cell (grid,
            (Cell){ tare_ranking_filter_text (report->ranking, name, report->options), .is_name = TRUE });
}

static void
add_value (Grid *grid, const TareContest *contest, const TareContender *contender, char *aside)
{
  add_cell (grid, (Cell){ tare_contender_format_starred (contest, contender), aside,
                          .is_first = contender->placing == TARE_PLACING_FIRST,
                          .is_gap = !tare_contender_is_ranked (contender) });
}

static void
list_variants (Grid *grid, const Report *report, const TareContest *contest)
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

      add_name (grid, report, contest->variants[order[i]]);
      add_cell (grid, (Cell){ contender->place > 0 ? g_strdup_printf ("%u", contender->place) : NULL });
      add_value (grid, contest, contender, NULL);
      add_cell (grid, (Cell){ tare_contender_format_ratio (contest->cases, contender) });
      add_cell (grid, (Cell){ tare_contender_format_interval (contest->cases, contender) });
    }
}

static void
list_cases (Grid *grid, const Report *report, const TareContest *contest)
{
  grid->n_columns = contest->n_variants + 1;
  add_cell (grid,
            (Cell){ g_strdup (tare_contest_get_case_heading (contest)), .is_name = contest->over != NULL });
  for (guint i = 0; i < contest->n_variants; i++)
    add_name (grid, report, contest->variants[i]);
  for (const TareCase *subject = contest->cases; subject < contest->cases + contest->n_cases; subject++)
    {
      add_name (grid, report, subject->label);
      for (guint i = 0; i < contest->n_variants; i++)
        add_value (grid, contest, &subject->contenders[i],
                   tare_contender_format_ratio (subject, &subject->contenders[i]));
    }
}

static void
list_cases_across (Grid *grid, const Report *report, const TareContest *contest)
{
  const TareCase *end = contest->cases + contest->n_cases;

  grid->n_columns = contest->n_cases + 1;
  add_cell (grid, (Cell){ g_strdup (_ ("Variant")) });
  for (const TareCase *subject = contest->cases; subject < end; subject++)
    {
      g_autofree char *title = tare_case_format_title (contest, subject);

      add_name (grid, report, title);
    }
  for (guint i = 0; i < contest->n_variants; i++)
    {
      add_name (grid, report, contest->variants[i]);
      for (const TareCase *subject = contest->cases; subject < end; subject++)
        add_value (grid, contest, &subject->contenders[i],
                   tare_contender_format_ratio (subject, &subject->contenders[i]));
    }
}

static Grid
grid_begin (const Report *report, const TareContest *contest)
{
  Grid grid = { g_array_new (FALSE, FALSE, sizeof (Cell)) };

  g_array_set_clear_func (grid.cells, clear_cell);
  if (contest->n_cases == 1)
    list_variants (&grid, report, contest);
  else if (contest->n_variants > MAX (MOST_VARIANTS_ACROSS, contest->n_cases))
    list_cases_across (&grid, report, contest);
  else
    list_cases (&grid, report, contest);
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

static void
append_text_grid (GString *out, const Grid *grid, const TareReportOptions *options)
{
  g_autofree Widths *widths =
      measure_columns (grid, options->width > 0 ? MIN (options->width / 2, WIDEST_NAME) : G_MAXUINT);

  for (guint start = 1, end; start < grid->n_columns; start = end)
    {
      end = end_block (grid, widths, start, options->width);
      g_string_append (out, start > 1 ? "\n" : "");
      for (guint line = 0; line < count_lines (grid); line++)
        {
          append_text_cell (out, get_cell (grid, line, 0), widths[0], FALSE, line == 0, options);
          for (guint column = start; column < end; column++)
            {
              tare_terminal_append_padded (out, "", COLUMN_GAP, FALSE);
              append_text_cell (out, get_cell (grid, line, column), widths[column], TRUE, line == 0, options);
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

static void
append_markdown_grid (GString *out, const Grid *grid)
{
  g_autofree Widths *widths = measure_columns (grid, MARKDOWN_NAME_WIDTH);

  for (guint start = 1, end; start < grid->n_columns; start = end)
    {
      end = end_block (grid, widths, start, MARKDOWN_WIDTH);
      g_string_append_c (out, TARE_BLOCK_TABLE);
      for (guint line = 0; line < count_lines (grid); line++)
        {
          append_markdown_cell (out, get_cell (grid, line, 0), FALSE);
          for (guint column = start; column < end; column++)
            append_markdown_cell (out, get_cell (grid, line, column), TRUE);
          g_string_append_c (out, TARE_BLOCK_ROW_END);
        }
    }
}

/* These take @text, which may be NULL. */
static char *
filter (const Report *report, char *text)
{
  g_autofree char *taken = text;

  return taken != NULL ? tare_ranking_filter_text (report->ranking, taken, report->options) : NULL;
}

static void
add_fact (Report *report, const char *title, char *text)
{
  if (text != NULL)
    g_array_append_vals (report->facts, &(Fact){ title, text }, 1);
}

static char *
describe_keys (const TareRanking *ranking)
{
  g_autofree char *keys = tare_ranking_describe_keys (ranking);

  return tare_join (TARE_PART_SEPARATOR, keys,
                    ranking->has_chosen_keys ? _ ("picked by Tare; --by and --over choose others") : NULL);
}

static void
add_sources (Report *report)
{
  const GPtrArray *sets = report->ranking->sets;
  gboolean is_synthetic = FALSE;

  for (guint i = 0; i < sets->len; i++)
    {
      const TareResultSet *set = sets->pdata[i];
      g_autofree char *description = tare_result_set_describe_after (set, i > 0 ? sets->pdata[i - 1] : NULL);

      add_fact (report, _ ("Source"), tare_privacy_filter (description, report->options->private_facts));
      for (guint k = 0; k < set->caveats->len; k++)
        {
          const TareCaveat *caveat = set->caveats->pdata[k];
          g_autofree char *text = tare_caveat_to_text (caveat);

          if (i == 0 || !tare_result_set_has_caveat (sets->pdata[0], caveat->sentence, caveat->detail))
            add_fact (report, _ ("Note"), tare_privacy_filter (text, report->options->private_facts));
        }
      is_synthetic |= tare_result_set_is_synthetic (set);
    }
  if (is_synthetic)
    add_fact (report, _ ("Note"), g_strdup (_ ("Synthetic data, not measured.")));
}

static void
clear_fact (gpointer fact)
{
  g_free (((Fact *) fact)->text);
}

static Report
report_begin (const TareRanking *ranking, const TareReportOptions *options)
{
  Report report = { ranking, options, .facts = g_array_new (FALSE, FALSE, sizeof (Fact)) };
  g_auto (GStrv) failures = tare_gate_list_ranking_failures (options->gate, ranking);

  g_array_set_clear_func (report.facts, clear_fact);
  report.passes = *failures == NULL;
  if (options->gate != 0)
    {
      g_autofree char *reason = tare_gate_describe_outcome (options->gate, failures);

      report.gate = tare_join (TARE_PART_SEPARATOR, tare_gate_get_title (report.passes), reason);
    }
  report.headline = filter (&report, tare_ranking_describe_headline (ranking));
  add_sources (&report);
  add_fact (&report, _ ("Ranked"), describe_keys (ranking));
  add_fact (&report, _ ("Method"), tare_ranking_describe_method (ranking));
  add_fact (&report, _ ("Note"), tare_ranking_describe_left_out (ranking));
  add_fact (&report, _ ("Note"), g_strdup (tare_ranking_get_caution (ranking)));
  return report;
}

static void
report_clear (Report *report)
{
  g_free (report->gate);
  g_free (report->headline);
  g_array_unref (report->facts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Report, report_clear)

static char *
format_title (const Report *report, const TareContest *contest)
{
  g_autofree char *title = tare_contest_format_title (contest);
  g_autofree char *only_case =
      contest->n_cases == 1 ? tare_case_format_title (contest, contest->cases) : NULL;

  return filter (report, tare_join (TARE_PART_SEPARATOR, title, only_case));
}

/* NULL where the headline has said it. */
static char *
describe_own_answer (const Report *report, const TareContest *contest)
{
  g_autofree char *answer = filter (report, tare_contest_describe_answer (contest));

  return contest == report->ranking->contests && g_str_equal (answer, report->headline)
             ? NULL
             : g_steal_pointer (&answer);
}

static const char *
get_legend (void)
{
  return _ (
      "★ marks first place, which all share that cannot be told from the best. Ratios are to the best.");
}

static void
render_text (GString *out, const Report *report)
{
  const TareRanking *ranking = report->ranking;
  const TareReportOptions *options = report->options;
  guint title_width = 0;

  if (report->gate != NULL)
    tare_text_append_paragraph (out, "", report->gate, report->passes ? TARE_STYLE_GOOD : TARE_STYLE_BAD,
                                options);
  tare_text_append_paragraph (out, "", report->headline, TARE_STYLE_STRONG, options);
  g_string_append_c (out, '\n');
  for (guint i = 0; i < report->facts->len; i++)
    title_width = MAX (title_width, tare_terminal_measure (g_array_index (report->facts, Fact, i).title));
  for (guint i = 0; i < report->facts->len; i++)
    {
      const Fact *fact = &g_array_index (report->facts, Fact, i);
      g_autoptr (GString) title = g_string_new (NULL);

      tare_terminal_append_padded (title, fact->title, title_width + 2, FALSE);
      tare_text_append_titled (out, title->str, fact->text, TARE_STYLE_DIM, options);
    }

  for (const TareContest *contest = ranking->contests; contest < ranking->contests + ranking->n_contests;
       contest++)
    {
      g_auto (Grid) grid = grid_begin (report, contest);
      g_autofree char *title = format_title (report, contest);
      g_autofree char *answer = describe_own_answer (report, contest);

      tare_text_append_paragraph (g_string_append_c (out, '\n'), "", title, TARE_STYLE_STRONG, options);
      if (answer != NULL)
        tare_text_append_paragraph (out, "", answer, TARE_STYLE_PLAIN, options);
      append_text_grid (out, &grid, options);
    }
  tare_text_append_paragraph (g_string_append_c (out, '\n'), "", get_legend (), TARE_STYLE_DIM, options);
}

static void
append_markdown_head (GString *out, const Report *report)
{
  g_autoptr (GString) document = g_string_new (NULL);

  tare_markdown_append_block (document, TARE_BLOCK_TITLE, report->gate);
  tare_markdown_append_block (document, report->gate != NULL ? TARE_BLOCK_PARAGRAPH : TARE_BLOCK_TITLE,
                              report->headline);
  g_string_append_c (document, TARE_BLOCK_LIST);
  for (guint i = 0; i < report->facts->len; i++)
    {
      const Fact *fact = &g_array_index (report->facts, Fact, i);

      tare_document_start_item (document, fact->title);
      tare_markdown_append_prose (document, fact->text);
    }
  tare_markdown_append_block (document, TARE_BLOCK_PARAGRAPH, get_legend ());
  tare_document_write_tagged (out, document->str, "report", report->options->tag);
}

/* The size limit is held in bytes, which are never fewer than what hosts count. */
static void
render_markdown (GString *out, const Report *report)
{
  const TareRanking *ranking = report->ranking;
  guint n_left = ranking->n_contests;

  append_markdown_head (out, report);
  for (const TareContest *contest = ranking->contests; n_left > 0; contest++, n_left--)
    {
      g_auto (Grid) grid = grid_begin (report, contest);
      g_autoptr (GString) document = g_string_new (NULL);
      g_autofree char *title = format_title (report, contest);
      g_autofree char *answer = describe_own_answer (report, contest);
      gsize start = out->len;

      tare_markdown_append_block (document, TARE_BLOCK_HEADING, title);
      tare_markdown_append_block (document, TARE_BLOCK_PARAGRAPH, answer);
      append_markdown_grid (document, &grid);
      tare_document_write_markdown (out, document->str);
      if (report->options->max_size > 0 && out->len + OMISSION_ROOM > report->options->max_size)
        {
          g_string_append_c (g_string_truncate (out, start), '\n');
          g_string_append_printf (out,
                                  ngettext ("**%u table is omitted** to fit the size limit.",
                                            "**%u tables are omitted** to fit the size limit.", n_left),
                                  n_left);
          g_string_append_c (out, '\n');
          break;
        }
    }
}

void
tare_render_ranking (GString *out, gconstpointer ranking, const TareReportOptions *options)
{
  if (options->format == TARE_REPORT_JSON)
    {
      tare_render_ranking_json (out, ranking, options);
      return;
    }

  g_auto (Report) report = report_begin (ranking, options);

  (options->format == TARE_REPORT_MARKDOWN ? render_markdown : render_text) (out, &report);
}
