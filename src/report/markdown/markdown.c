/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/markdown/markdown.h"

#include <glib/gi18n.h>

#include "report/markdown/markdown-escape.h"
#include "report/markdown/markdown-table.h"
#include "report/renderers.h"
#include "wording/headline.h"
#include "wording/method.h"
#include "wording/names.h"
#include "wording/noise.h"
#include "wording/notes.h"
#include "wording/privacy.h"
#include "wording/set.h"

/* Notes may take this part of the size limit, so that they cannot crowd out the rows. */
#define NOTES_PART 4

/* The search for the rows that fit starts here, which most reports never exceed. */
#define FIRST_TRIED_ROWS 256

#define MAX_OPEN_ROWS 10
#define FOLD_END "\n</details>\n"

typedef struct
{
  const TareComparison *comparison;
  const TareReportOptions *options;
  TareShortNames *short_names;
  GArray *sections;
  GPtrArray *lines;      /* for each section, a TareCells for as many of its rows as were needed so far */
  guint n_rows;          /* in all sections */
  GPtrArray *full_names; /* as last listed */
  char *caveats;
} Report;

const char *
tare_markdown_get_light (TareTone tone)
{
  static const char *const lights[] = {
    [TARE_TONE_PLAIN] = "",  [TARE_TONE_RED] = "🔴 ",      [TARE_TONE_AMBER] = "🟡 ",
    [TARE_TONE_GREY] = "⚪ ", [TARE_TONE_GREEN] = "🟢 ",
  };

  return lights[tone];
}

static char *
quote_as_code (const char *text)
{
  GString *out = g_string_new (NULL);

  tare_markdown_append_code (out, text, TARE_MARKDOWN_IN_TEXT);
  return g_string_free (out, FALSE);
}

static void
append_headline (GString *out, const Report *report)
{
  const char *tag = report->options->tag;
  g_auto (GStrv) sentences = tare_comparison_list_headline (report->comparison, quote_as_code);
  g_autofree char *headline = g_strjoinv (" ", sentences);

  g_string_append_printf (out, "<!-- tare-report%s%s -->\n", tag != NULL ? " " : "", tag != NULL ? tag : "");
  g_string_append_printf (out, "### %s%s\n",
                          tare_markdown_get_light (tare_comparison_get_tone (report->comparison)), headline);
  if (tare_comparison_is_self_check (report->comparison))
    {
      g_autofree char *noise = tare_noise_describe (report->comparison);

      g_string_append_printf (out, "\n%s\n", noise);
    }
}

static void
append_filtered (GString *out, const Report *report, const char *text,
                 void (*append) (GString *, const char *, TareMarkdownPlace))
{
  g_autofree char *filtered = tare_privacy_filter (text, report->options->private_facts);

  append (out, filtered, TARE_MARKDOWN_IN_TEXT);
}

static void
append_side_part (GString *out, const Report *report, const char *text,
                  void (*append) (GString *, const char *, TareMarkdownPlace))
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

  g_string_append_printf (out, "- **%s** ", tare_comparison_get_side_title (report->comparison, side));
  append_filtered (out, report, set->label != NULL ? set->label : "", tare_markdown_append_code);
  if (tare_result_set_is_synthetic (set))
    g_string_append_printf (out, TARE_PART_SEPARATOR "**%s**", _ ("synthetic data"));
  append_side_part (out, report, commit, tare_markdown_append_code);
  append_side_part (out, report, date, tare_markdown_append_prose);
  append_side_part (out, report, environment, tare_markdown_append_prose);
  if (report->options->private_facts)
    append_side_part (out, report, tare_environment_get (set->environment, TARE_FACT_HOST),
                      tare_markdown_append_code);
  g_string_append_c (out, '\n');
}

static void
append_totals (GString *out, const TareComparison *comparison)
{
  g_autofree char *counts = tare_comparison_describe_counts (comparison);
  g_autofree char *overall = tare_comparison_describe_overall (comparison);

  if (counts != NULL)
    g_string_append_printf (out, "\n**%s**%s%s\n", counts, overall != NULL ? "<br>" : "",
                            overall != NULL ? overall : "");
}

static void
start_caveat (GString *caveats)
{
  g_string_append (caveats, caveats->len > 0 ? "\n>\n> " : "\n> ");
}

/* Also adds each to @sentences, in plain text. */
static char *
quote_caveats (const Report *report, GPtrArray *sentences)
{
  const TareComparison *comparison = report->comparison;
  gsize room = report->options->max_size > 0 ? report->options->max_size / NOTES_PART : G_MAXSIZE;
  GString *caveats = g_string_new (NULL);
  guint n_left = tare_notes_count (comparison->notes);

  for (TareEvidence level = TARE_EVIDENCE_SINGLE_RUN; level <= TARE_EVIDENCE_EXACT; level++)
    {
      g_autofree char *explanation = tare_comparison_explain_evidence (comparison, level);

      if (explanation == NULL)
        continue;
      start_caveat (caveats);
      g_string_append_printf (caveats, "**%s**" TARE_PART_SEPARATOR, _ ("Evidence"));
      tare_markdown_append_prose (caveats, explanation, TARE_MARKDOWN_IN_TEXT);
      g_ptr_array_add (sentences, g_strconcat (_ ("Evidence"), TARE_PART_SEPARATOR, explanation, NULL));
    }

  for (guint i = 0; n_left > 0 && caveats->len < room; i++, n_left--)
    {
      g_autofree char *note =
          tare_note_describe (&g_array_index (comparison->notes, TareNote, i), comparison, NULL);

      start_caveat (caveats);
      append_filtered (caveats, report, note, tare_markdown_append_prose);
      g_ptr_array_add (sentences, tare_privacy_filter (note, report->options->private_facts));
    }
  if (n_left > 0)
    {
      char *rest =
          g_strdup_printf (ngettext ("%'u note is left out.", "%'u notes are left out.", n_left), n_left);

      start_caveat (caveats);
      g_string_append (caveats, rest);
      g_ptr_array_add (sentences, rest);
    }
  return g_string_free (g_string_append (caveats, caveats->len > 0 ? "\n" : ""), FALSE);
}

static void
start_fold (GString *out, const char *title, gboolean is_open)
{
  g_string_append_printf (out, "\n<details%s>\n<summary>%s</summary>\n\n", is_open ? " open" : "", title);
}

/* Where nothing comes before them, a few doubtful rows are what the reader wants to see. */
static gboolean
starts_open (const TareSection *section)
{
  return section->rows->len <= MAX_OPEN_ROWS
         && (section->verdict == TARE_VERDICT_INCONCLUSIVE || section->verdict == TARE_VERDICT_INCOMPARABLE);
}

static void
append_section (GString *out, const Report *report, guint index, guint n_shown)
{
  const TareSection *section = &g_array_index (report->sections, TareSection, index);
  GPtrArray *lines = g_ptr_array_index (report->lines, index);
  g_autofree char *title = tare_section_describe_title (section);

  while (lines->len < n_shown)
    {
      const TareRow *row = g_ptr_array_index (section->rows, lines->len);
      const char *end = section->is_minor ? NULL : tare_short_names_get (report->short_names, row);
      TareCells *cells = tare_cells_new (report->comparison, row, section->table, report->options);

      /* A browser would break the line after a true ellipsis. */
      cells->short_name = end != NULL ? g_strconcat ("...", end, NULL) : NULL;
      g_ptr_array_add (lines, cells);
    }

  if (section->is_minor)
    start_fold (out, title, index == 0 && starts_open (section));
  else
    g_string_append_printf (out, "\n#### %s%s\n\n", tare_markdown_get_light (section->tone), title);
  tare_markdown_append_table (out, section, lines, n_shown);
  if (section->is_minor)
    g_string_append (out, FOLD_END);
}

/* Lists the names that the first @n_rows rows show without their namespaces. */
static void
append_full_names (GString *out, const Report *report, guint n_rows)
{
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);

  g_ptr_array_set_size (report->full_names, 0);
  for (guint i = 0; i < report->lines->len; i++)
    {
      const GPtrArray *lines = g_ptr_array_index (report->lines, i);

      for (guint line = 0; line < lines->len && n_rows > 0; line++, n_rows--)
        {
          const TareCells *cells = g_ptr_array_index (lines, line);

          if (cells->short_name == NULL || !g_hash_table_add (listed, cells->name))
            continue;
          if (g_hash_table_size (listed) == 1)
            start_fold (out, _ ("Full names"), FALSE);
          g_ptr_array_add (report->full_names, cells->name);
          g_string_append (out, "- ");
          tare_markdown_append_code (out, cells->name, TARE_MARKDOWN_IN_TEXT);
          g_string_append_c (out, '\n');
        }
    }
  if (g_hash_table_size (listed) > 0)
    g_string_append (out, FOLD_END);
}

/* Appends the first @n_rows rows, and says what that leaves out. */
static void
append_sections (GString *out, const Report *report, guint n_rows)
{
  guint n_omitted = report->n_rows - n_rows;
  g_autoptr (GString) omissions = g_string_new (NULL);

  for (guint i = 0; i < report->sections->len; i++)
    {
      const TareSection *section = &g_array_index (report->sections, TareSection, i);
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
  g_string_append_c (out, '\n');
  g_string_append_printf (out,
                          ngettext ("**%u row is omitted** to fit the size limit (%s).",
                                    "**%u rows are omitted** to fit the size limit (%s).", n_omitted),
                          n_omitted, omissions->str);
  g_string_append_c (out, '\n');
}

static void
append_method (GString *out, const TareComparison *comparison)
{
  g_autofree char *method = tare_comparison_describe_method (comparison);
  g_autofree char *columns = tare_comparison_describe_columns (comparison);

  start_fold (out, _ ("Method"), FALSE);
  if (method != NULL)
    g_string_append_printf (out, "%s<br>\n", method);
  g_string_append_printf (out, "%s\n" FOLD_END, columns);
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
compose (GString *out, const Report *report, guint n_rows)
{
  g_string_truncate (out, 0);
  append_headline (out, report);
  g_string_append_c (out, '\n');
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (report->comparison->sets[side] != NULL)
      append_side (out, report, side);
  append_totals (out, report->comparison);
  g_string_append (out, report->caveats);
  append_sections (out, report, n_rows);
  append_full_names (out, report, n_rows);
  append_method (out, report->comparison);
  return report->options->max_size == 0 || count_utf16_units (out->str) <= report->options->max_size;
}

/* Returns how many rows fitted. */
static guint
compose_within_limit (GString *out, const Report *report)
{
  guint too_many = report->options->max_size > 0 ? MIN (report->n_rows, FIRST_TRIED_ROWS) : report->n_rows;
  guint enough = 0;

  while (compose (out, report, too_many))
    {
      if (too_many == report->n_rows)
        return too_many;
      enough = too_many;
      too_many = MIN (report->n_rows, 2 * too_many);
    }
  while (too_many - enough > 1)
    {
      guint middle = enough + (too_many - enough) / 2;

      if (compose (out, report, middle))
        enough = middle;
      else
        too_many = middle;
    }
  if (compose (out, report, enough))
    return enough;

  g_string_truncate (out, 0);
  append_headline (out, report);
  append_totals (out, report->comparison);
  append_sections (out, report, 0);
  return 0;
}

TareMarkdownReport *
tare_markdown_report_new (const TareComparison *comparison, const TareReportOptions *options)
{
  GArray *sections = tare_sections_new (comparison, options);
  GPtrArray *lines = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  GPtrArray *caveats = g_ptr_array_new_with_free_func (g_free);
  GString *out = g_string_new (NULL);
  g_autoptr (TareShortNames) short_names = tare_short_names_new (comparison);
  Report report = { comparison,        options, short_names,
                    sections,          lines,   tare_sections_count_rows (sections),
                    g_ptr_array_new () };

  for (guint i = 0; i < sections->len; i++)
    g_ptr_array_add (lines, g_ptr_array_new_with_free_func ((GDestroyNotify) tare_cells_free));
  report.caveats = quote_caveats (&report, caveats);

  guint n_left = compose_within_limit (out, &report);
  TareMarkdownReport result = { comparison, *options, g_string_free (out, FALSE), caveats,
                                sections,   lines,    report.n_rows - n_left,     report.full_names };

  for (guint i = 0; i < lines->len; i++)
    {
      GPtrArray *cells = g_ptr_array_index (lines, i);

      g_ptr_array_set_size (cells, (int) MIN (cells->len, n_left));
      n_left -= cells->len;
    }
  g_free (report.caveats);
  return g_memdup2 (&result, sizeof result);
}

void
tare_markdown_report_free (TareMarkdownReport *report)
{
  g_free (report->text);
  g_ptr_array_unref (report->caveats);
  g_array_unref (report->sections);
  g_ptr_array_unref (report->lines);
  g_ptr_array_unref (report->full_names);
  g_free (report);
}

void
tare_render_markdown (GString *out, const TareComparison *comparison, const TareReportOptions *options)
{
  g_autoptr (TareMarkdownReport) report = tare_markdown_report_new (comparison, options);

  g_string_append (out, report->text);
}
