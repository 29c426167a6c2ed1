/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n.h>

#include "base/join.h"
#include "base/terminal.h"
#include "report/explanation-report.h"
#include "report/renderers.h"
#include "report/text/text-style.h"
#include "report/text/text-table.h"
#include "wording/headline.h"
#include "wording/privacy.h"
#include "wording/remarks.h"
#include "wording/set.h"

#define TITLE_GAP 2

/* More rows scroll the headline out of sight, so it is said again at the end. */
#define SCREENFUL_OF_ROWS 25

/* Appends a line, if there is a @text, that hangs from its title in the column of all titles. */
static void
append_titled (GString *out, const char *title, const char *text, TareStyle style,
               const TareReportOptions *options)
{
  const char *const titles[] = { tare_side_get_title (TARE_SIDE_BASELINE),
                                 tare_side_get_title (TARE_SIDE_CANDIDATE),
                                 _ ("Source"),
                                 _ ("Method"),
                                 _ ("Prefix"),
                                 _ ("Note"),
                                 _ ("Unlisted"),
                                 _ ("Next"),
                                 _ ("Also") };
  g_autoptr (GString) prefix = g_string_new (NULL);
  guint width = 0;

  if (text == NULL)
    return;
  for (guint i = 0; i < G_N_ELEMENTS (titles); i++)
    width = MAX (width, tare_terminal_measure (titles[i]));
  tare_terminal_append_padded (prefix, title, width + TITLE_GAP, FALSE);
  tare_text_append_titled (out, prefix->str, text, style, options);
}

static void
append_headline (GString *out, const TareSynopsis *synopsis)
{
  g_autofree char *headline = tare_comparison_describe_headline (synopsis->comparison);
  TareStyle style = tare_text_style_for_tone (synopsis->tone);

  if (synopsis->gate_title != NULL)
    {
      g_autofree char *gate = tare_join (TARE_PART_SEPARATOR, synopsis->gate_title, synopsis->gate_reason);

      tare_text_append_paragraph (out, "", gate, style, synopsis->options);
      style = TARE_STYLE_STRONG;
    }
  tare_text_append_paragraph (out, "", headline, style, synopsis->options);
}

static void
append_head (GString *out, const TareSynopsis *synopsis)
{
  const TareComparison *comparison = synopsis->comparison;
  const TareReportOptions *options = synopsis->options;

  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (comparison->sets[side] != NULL)
      {
        const TareResultSet *above =
            side == TARE_SIDE_CANDIDATE ? comparison->sets[TARE_SIDE_BASELINE] : NULL;
        g_autofree char *description = tare_result_set_describe_after (comparison->sets[side], above);
        g_autofree char *filtered = tare_privacy_filter (description, options->private_facts);

        append_titled (out, tare_comparison_get_side_title (comparison, side), filtered,
                       tare_text_style_for_side (side), options);
      }
  append_titled (out, _ ("Method"), synopsis->method, TARE_STYLE_DIM, options);
  append_titled (out, _ ("Prefix"), synopsis->prefix, TARE_STYLE_DIM, options);
  for (guint i = 0; i < synopsis->notes->len; i++)
    append_titled (out, _ ("Note"), g_ptr_array_index (synopsis->notes, i), TARE_STYLE_DOUBTFUL, options);
}

static guint
count_rows_with_notes (const TareSection *section)
{
  guint count = 0;

  for (guint i = 0; i < section->rows->len; i++)
    count += tare_row_has_warning (g_ptr_array_index (section->rows, i));
  return count;
}

/* Returns NULL if every row is listed. */
static char *
describe_unlisted (const TareSynopsis *synopsis)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);
  guint n_extra = synopsis->options->changes_only ? 0 : synopsis->comparison->n_hidden_extra;
  guint n_noted = 0;

  for (guint i = 0; i < synopsis->sections->len; i++)
    {
      const TareSection *section = &g_array_index (synopsis->sections, TareSection, i);

      if (section->is_in_view)
        continue;
      g_ptr_array_add (parts, tare_section_describe_title (section));
      n_noted += count_rows_with_notes (section);
    }
  if (n_noted > 0)
    g_ptr_array_add (
        parts,
        g_strdup_printf (ngettext ("%'u of them has a note", "%'u of them have notes", n_noted), n_noted));
  if (parts->len > 0)
    g_ptr_array_add (parts, g_strdup (_ ("--verbose lists them")));
  if (n_extra > 0)
    g_ptr_array_add (
        parts, g_strdup_printf (ngettext ("%'u extra metric is hidden; --all-metrics shows it.",
                                          "%'u extra metrics are hidden; --all-metrics shows them.", n_extra),
                                n_extra));
  return tare_join_array (TARE_PART_SEPARATOR, (const char **) parts->pdata, parts->len);
}

static void
append_foot (GString *out, const TareSynopsis *synopsis)
{
  g_autofree char *unlisted = describe_unlisted (synopsis);

  if (unlisted != NULL || synopsis->steps->len > 0)
    g_string_append_c (out, '\n');
  append_titled (out, _ ("Unlisted"), unlisted, TARE_STYLE_DIM, synopsis->options);
  for (guint i = 0; i < synopsis->steps->len; i++)
    {
      const TareNextStep *step = &g_array_index (synopsis->steps, TareNextStep, i);

      append_titled (out, i == 0 ? _ ("Next") : _ ("Also"), step->sentence, TARE_STYLE_STRONG,
                     synopsis->options);
      if (step->command != NULL)
        tare_text_append_command (out, "  ", step->command);
    }
}

void
tare_render_text (GString *out, const TareComparison *comparison, const TareReportOptions *options)
{
  g_autoptr (TareSynopsis) synopsis = tare_synopsis_new (comparison, options);
  g_autofree char *overall = options->verbose ? tare_comparison_describe_overall (comparison) : NULL;

  append_headline (out, synopsis);
  if (overall != NULL)
    tare_text_append_paragraph (out, "", overall, TARE_STYLE_PLAIN, options);
  if (synopsis->noise != NULL)
    tare_text_append_paragraph (out, "", synopsis->noise, TARE_STYLE_STRONG, options);
  g_string_append_c (out, '\n');
  append_head (out, synopsis);

  guint n_listed = tare_text_append_tables (out, synopsis);

  if (synopsis->explanation != NULL)
    tare_render_explanation (g_string_append_c (out, '\n'), synopsis->explanation, options);
  append_foot (out, synopsis);
  if (n_listed > SCREENFUL_OF_ROWS)
    append_headline (g_string_append_c (out, '\n'), synopsis);
}
