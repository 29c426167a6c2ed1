/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "base/terminal.h"
#include "report/cells.h"
#include "report/explanation-report.h"
#include "report/markdown/markdown-escape.h"
#include "report/markdown/markdown-table.h"
#include "report/renderers.h"
#include "wording/headline.h"
#include "wording/method.h"
#include "wording/privacy.h"
#include "wording/set.h"

/* Notes may take this part of the size limit, so that they cannot crowd out the rows. */
#define NOTES_PART 4

/* The search for the rows that fit starts here, which most reports never exceed. */
#define FIRST_TRIED_ROWS 256

typedef struct
{
  const TareComparison *comparison;
  const TareReportOptions *options;
  const TareSynopsis *synopsis;
  GPtrArray *lines; /* for each section, a TareCells for as many of its rows as were needed so far */
  guint n_rows;     /* in all sections */
  GString *document;
} Report;

static char *
quote_as_code (const char *text)
{
  GString *out = g_string_new (NULL);

  tare_markdown_append_code (out, text);
  return g_string_free (out, FALSE);
}

/* The title is the gate's outcome, or else the first sentence. */
static void
append_headline (GString *out, const Report *report)
{
  const TareSynopsis *synopsis = report->synopsis;
  g_auto (GStrv) sentences = tare_comparison_list_headline (report->comparison, quote_as_code);
  g_autofree char *rest = g_strjoinv (" ", synopsis->gate_title != NULL ? sentences : sentences + 1);

  g_string_append_printf (out, "%c%s%s", TARE_BLOCK_TITLE, tare_markdown_get_light (synopsis->tone),
                          synopsis->gate_title != NULL ? synopsis->gate_title : sentences[0]);
  if (*rest != '\0')
    g_string_append_printf (out, "%c%s", TARE_BLOCK_PARAGRAPH, rest);
  tare_markdown_append_block (out, TARE_BLOCK_PARAGRAPH, synopsis->noise);
}

static void
append_filtered (GString *out, const Report *report, const char *text,
                 void (*append) (GString *, const char *))
{
  g_autofree char *filtered = tare_privacy_filter (text, report->options->private_facts);

  append (out, filtered);
}

static void
append_side_part (GString *out, const Report *report, const char *text,
                  void (*append) (GString *, const char *))
{
  if (text == NULL)
    return;
  g_string_append (out, TARE_PART_SEPARATOR);
  append_filtered (out, report, text, append);
}

static void
append_side (GString *out, const Report *report, TareSide side)
{
  const TareResultSet *set = report->comparison->sets[side];
  const TareResultSet *above =
      side == TARE_SIDE_CANDIDATE ? report->comparison->sets[TARE_SIDE_BASELINE] : NULL;
  g_autofree char *commit = tare_result_set_describe_commit (set);
  g_autofree char *date = tare_result_set_describe_date (set);
  g_autofree char *environment = tare_result_set_describe_environment_after (set, above);

  tare_document_start_item (out, tare_comparison_get_side_title (report->comparison, side));
  append_filtered (out, report, set->label != NULL ? set->label : "", tare_markdown_append_code);
  if (tare_result_set_is_synthetic (set))
    g_string_append_printf (out, TARE_PART_SEPARATOR "%c%s%c", TARE_MARK_STRONG, _ ("synthetic data"),
                            TARE_MARK_STRONG);
  append_side_part (out, report, commit, tare_markdown_append_code);
  append_side_part (out, report, date, tare_markdown_append_prose);
  append_side_part (out, report, environment, tare_markdown_append_prose);
  if (report->options->private_facts)
    append_side_part (out, report, tare_environment_get (set->environment, TARE_FACT_HOST),
                      tare_markdown_append_code);
}

static void
append_fact (GString *out, const char *title, const char *text, void (*append) (GString *, const char *))
{
  if (text == NULL)
    return;
  tare_document_start_item (out, title);
  append (out, text);
}

static void
append_facts (GString *out, const Report *report)
{
  const TareSynopsis *synopsis = report->synopsis;

  g_string_append_c (out, TARE_BLOCK_LIST);
  append_fact (out, _ ("Gate"), synopsis->gate_reason, tare_markdown_append_prose);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (report->comparison->sets[side] != NULL)
      append_side (out, report, side);
  append_fact (out, _ ("Method"), synopsis->method, tare_markdown_append_prose);
  append_fact (out, _ ("Prefix"), synopsis->prefix, tare_markdown_append_code);
  if (synopsis->steps->len == 0)
    return;

  const TareNextStep *step = &g_array_index (synopsis->steps, TareNextStep, 0);

  append_fact (out, _ ("Next"), step->sentence, tare_markdown_append_prose);
  if (step->command != NULL)
    tare_markdown_append_code (g_string_append_c (out, TARE_MARK_BREAK), step->command);
}

static void
append_notes (GString *out, const Report *report)
{
  const GPtrArray *notes = report->synopsis->notes;
  gsize room = report->options->max_size > 0 ? report->options->max_size / NOTES_PART : G_MAXSIZE;
  g_autoptr (GString) written = g_string_new (NULL);
  guint n_left = notes->len;

  for (guint i = 0; n_left > 0 && written->len < room; i++, n_left--)
    {
      gsize start = out->len;

      tare_markdown_append_block (out, TARE_BLOCK_QUOTE, g_ptr_array_index (notes, i));
      tare_document_write_markdown (written, out->str + start);
    }
  if (n_left > 0)
    {
      g_autofree char *rest =
          g_strdup_printf (ngettext ("%'u note is left out.", "%'u notes are left out.", n_left), n_left);

      tare_markdown_append_block (out, TARE_BLOCK_QUOTE, rest);
    }
}

static void
append_section (GString *out, const Report *report, guint index, guint n_shown)
{
  const TareSection *section = &g_array_index (report->synopsis->sections, TareSection, index);
  GPtrArray *lines = g_ptr_array_index (report->lines, index);
  g_autofree char *title = tare_section_describe_title (section);

  while (lines->len < n_shown)
    g_ptr_array_add (lines, tare_cells_new (report->synopsis, g_ptr_array_index (section->rows, lines->len),
                                            section->table));

  if (section->is_in_view)
    g_string_append_printf (out, "%c%s%s", TARE_BLOCK_HEADING, tare_markdown_get_light (section->tone),
                            title);
  else
    g_string_append_printf (out, "%c%s", TARE_BLOCK_FOLD, title);
  tare_markdown_append_table (out, section, lines, n_shown);
  if (!section->is_in_view)
    g_string_append_c (out, TARE_BLOCK_FOLD_END);
}

/* Lists the names that the first @n_rows rows show without their namespaces. */
static void
append_full_names (GString *out, const Report *report, guint n_rows)
{
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < report->lines->len; i++)
    {
      const GPtrArray *lines = g_ptr_array_index (report->lines, i);

      for (guint line = 0; line < lines->len && n_rows > 0; line++, n_rows--)
        {
          const TareCells *cells = g_ptr_array_index (lines, line);

          if (cells->end == NULL || !g_hash_table_add (listed, cells->name))
            continue;
          if (g_hash_table_size (listed) == 1)
            g_string_append_printf (out, "%c%s%c", TARE_BLOCK_FOLD, _ ("Full names"), TARE_BLOCK_LIST);
          tare_markdown_append_code (g_string_append_c (out, TARE_MARK_ITEM), cells->name);
        }
    }
  if (g_hash_table_size (listed) > 0)
    g_string_append_c (out, TARE_BLOCK_FOLD_END);
}

/* Appends the first @n_rows rows, and says what that leaves out. */
static void
append_sections (GString *out, const Report *report, guint n_rows)
{
  guint n_omitted = report->n_rows - n_rows;
  g_autoptr (GString) omissions = g_string_new (NULL);
  g_autoptr (GString) sentence = g_string_new (NULL);

  for (guint i = 0; i < report->synopsis->sections->len; i++)
    {
      const TareSection *section = &g_array_index (report->synopsis->sections, TareSection, i);
      guint n_shown = MIN (n_rows, section->rows->len);

      if (n_shown > 0)
        append_section (out, report, i, n_shown);
      if (n_shown < section->rows->len)
        g_string_append_printf (omissions, "%s%s %u", omissions->len > 0 ? ", " : "", section->title,
                                section->rows->len - n_shown);
      n_rows -= n_shown;
    }

  if (n_omitted == 0)
    return;
  g_string_append_c (out, TARE_BLOCK_PARAGRAPH);
  g_string_append_printf (sentence,
                          ngettext ("**%u row is omitted** to fit the size limit (%s).",
                                    "**%u rows are omitted** to fit the size limit (%s).", n_omitted),
                          n_omitted, omissions->str);

  /* The message shows its stress with asterisks, so that translators can place it. */
  g_string_replace (sentence, "**", (const char[]){ TARE_MARK_STRONG, '\0' }, 0);
  g_string_append (out, sentence->str);
}

static void
append_method (GString *out, const TareComparison *comparison)
{
  g_autofree char *method = tare_comparison_describe_method (comparison);
  g_autofree char *columns = tare_comparison_describe_columns (comparison);
  g_autofree char *counts = tare_comparison_describe_counts (comparison);
  g_autofree char *overall = tare_comparison_describe_overall (comparison);

  g_string_append_printf (out, "%c%s", TARE_BLOCK_FOLD,
                          counts != NULL ? _ ("Totals and method") : _ ("Method"));
  if (counts != NULL)
    g_string_append_printf (out, "%c%c%s%c%c%s", TARE_BLOCK_PARAGRAPH, TARE_MARK_STRONG, counts,
                            TARE_MARK_STRONG, TARE_MARK_BREAK, overall != NULL ? overall : "");
  if (method != NULL)
    g_string_append_printf (out, "%c%s", TARE_BLOCK_PARAGRAPH, method);
  g_string_append_printf (out, "%c%s%c", TARE_BLOCK_PARAGRAPH, columns, TARE_BLOCK_FOLD_END);
}

/* Hosts that limit a text count either characters or these, which are never fewer. */
static gsize
count_utf16_units (const char *text)
{
  gsize count = 0;

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    count += g_utf8_get_char (p) > 0xffff ? 2 : 1;
  return count;
}

/* Replaces what @out holds with a report of @n_rows rows, and returns whether that is within the limit. */
static gboolean
compose (GString *out, const Report *report, gsize rows_start, guint n_rows)
{
  g_string_truncate (report->document, rows_start);
  append_sections (report->document, report, n_rows);
  if (report->synopsis->explanation != NULL)
    tare_explanation_append_section (report->document, report->synopsis->explanation, report->options);
  append_full_names (report->document, report, n_rows);
  append_method (report->document, report->comparison);
  tare_document_write_tagged (out, report->document->str, "report", report->options->tag);
  return report->options->max_size == 0 || count_utf16_units (out->str) <= report->options->max_size;
}

static void
compose_within_limit (GString *out, const Report *report)
{
  guint too_many = report->options->max_size > 0 ? MIN (report->n_rows, FIRST_TRIED_ROWS) : report->n_rows;
  guint enough = 0;

  append_headline (report->document, report);
  append_facts (report->document, report);
  append_notes (report->document, report);

  gsize rows_start = report->document->len;

  while (compose (out, report, rows_start, too_many))
    {
      if (too_many == report->n_rows)
        return;
      enough = too_many;
      too_many = MIN (report->n_rows, 2 * too_many);
    }
  while (too_many - enough > 1)
    {
      guint middle = enough + (too_many - enough) / 2;

      if (compose (out, report, rows_start, middle))
        enough = middle;
      else
        too_many = middle;
    }
  if (compose (out, report, rows_start, enough))
    return;

  g_string_truncate (report->document, 0);
  append_headline (report->document, report);
  append_sections (report->document, report, 0);
  tare_document_write_tagged (out, report->document->str, "report", report->options->tag);
}

void
tare_render_markdown (GString *out, const TareComparison *comparison, const TareReportOptions *options)
{
  g_autoptr (TareSynopsis) synopsis = tare_synopsis_new (comparison, options);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GString) document = g_string_new (NULL);

  for (guint i = 0; i < synopsis->sections->len; i++)
    g_ptr_array_add (lines, g_ptr_array_new_with_free_func ((GDestroyNotify) tare_cells_free));
  compose_within_limit (out, &(Report){ comparison, options, synopsis, lines,
                                        tare_sections_count_rows (synopsis->sections),
                                        options->document != NULL ? options->document : document });
}
