/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/export/sheet.h"

#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <pango/pangocairo.h>
#include <png.h>

#include "base/join.h"
#include "base/terminal.h"
#include "plot/ranking/contest-plot.h"
#include "plot/scene/paint.h"
#include "plot/views/gauges.h"
#include "plot/views/parts.h"
#include "wording/assessment.h"
#include "wording/explanation.h"
#include "wording/headline.h"
#include "wording/history.h"
#include "wording/names.h"
#include "wording/numbers.h"
#include "wording/privacy.h"
#include "wording/ranking.h"
#include "wording/reason.h"
#include "wording/row.h"
#include "wording/winners.h"

#define WIDTH 760
#define FLAME_WIDTH 1152
#define MOST_FLAME_HEIGHT 4000
#define MARGIN 24
#define PLOT_HEIGHT 340
#define LINE_HEIGHT 48
#define LABEL_WIDTH 260
#define PNG_SCALE 2
#define MOST_OVERVIEW_ROWS 200
#define MOST_SENTENCE_CHARACTERS 600

/* Scenes gathered from the top down, since the image's height is known only at the end. */
typedef struct
{
  TarePlotStyle style;
  GPtrArray *scenes;
  GArray *origins; /* TarePoint */
  double width;
  gboolean keeps_private;
  double y;
} Sheet;

static Sheet
sheet_begin (gboolean keep_private)
{
  PangoContext *text = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Cantarell, Sans 15px");
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options (text, options);
  cairo_font_options_destroy (options);
  pango_context_set_round_glyph_positions (text, FALSE);
  pango_context_set_font_description (text, font);
  return (Sheet){ { tare_palette_get (FALSE, FALSE), text },
                  g_ptr_array_new_with_free_func ((GDestroyNotify) tare_scene_free),
                  g_array_new (FALSE, FALSE, sizeof (TarePoint)),
                  WIDTH,
                  keep_private };
}

static void
sheet_clear (Sheet *sheet)
{
  g_ptr_array_unref (sheet->scenes);
  g_array_unref (sheet->origins);
  g_object_unref (sheet->style.text);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sheet, sheet_clear)

static TareScene *
place (Sheet *sheet, TareScene *scene, double x)
{
  TarePoint origin = { x, sheet->y };

  g_ptr_array_add (sheet->scenes, scene);
  g_array_append_val (sheet->origins, origin);
  return scene;
}

static void
add_paragraph (Sheet *sheet, const char *text, TareLettering lettering)
{
  g_autofree char *start =
      g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), MOST_SENTENCE_CHARACTERS));
  TareScene *scene = place (sheet, tare_scene_new (&sheet->style, sheet->width, PLOT_HEIGHT), 0);

  sheet->y += tare_scene_add_text (scene, start, 0, 0, lettering).height + 4;
}

static void
add_title (Sheet *sheet, const char *title, const char *sentence)
{
  TareColor color = sheet->style.palette->text;

  add_paragraph (sheet, title, (TareLettering){ color, .size = 1.55, .is_bold = TRUE });
  add_paragraph (sheet, sentence, (TareLettering){ color, .size = 1.15, .wraps = TRUE });
}

static char *
format_row_title (const Sheet *sheet, const TareRow *row)
{
  g_autofree char *title = tare_row_format_title (row);

  return tare_privacy_filter (title,
                              sheet->keeps_private || !tare_row_has_flag (row, TARE_SERIES_INCIDENTAL_NAME));
}

static void
add_heading (Sheet *sheet, const TareComparison *comparison, const char *title, const char *sentence)
{
  const TarePalette *palette = sheet->style.palette;

  add_title (sheet, title, sentence);
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (comparison->sets[side] != NULL && comparison->sets[side]->label != NULL)
      {
        g_autofree char *label = tare_privacy_filter (comparison->sets[side]->label, sheet->keeps_private);
        g_autofree char *line = g_strdup_printf (_ ("%s: %s"), tare_side_get_title (side), label);

        add_paragraph (sheet, line, (TareLettering){ palette->side_text[side] });
      }
  if (tare_result_set_is_synthetic (comparison->sets[TARE_SIDE_CANDIDATE]))
    add_paragraph (sheet, _ ("Synthetic data, not measured."), (TareLettering){ palette->dim });
  sheet->y += 12;
}

/* A title over a lesser line, in a cell of a table. */
static void
add_cell (Sheet *sheet, double x, double width, const char *title, const char *subtitle,
          TareLettering lettering)
{
  TareScene *scene = place (sheet, tare_scene_new (&sheet->style, width, LINE_HEIGHT), x);

  lettering.size = 1.1;
  lettering.y_align = 1;
  tare_scene_add_text (scene, title, width * lettering.x_align, LINE_HEIGHT / 2., lettering);
  tare_scene_add_text (scene, subtitle, width * lettering.x_align, LINE_HEIGHT / 2. + 1,
                       (TareLettering){ sheet->style.palette->dim, lettering.x_align });
}

static void
add_rule (Sheet *sheet)
{
  tare_scene_add_level (place (sheet, tare_scene_new (&sheet->style, WIDTH, 1), 0), 0, WIDTH, 0.5,
                        (TarePen){ sheet->style.palette->grid, 1 });
}

static cairo_status_t
append_bytes (void *array, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (array, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_status_t
paint (const Sheet *sheet, cairo_surface_t *surface)
{
  TareColor background = sheet->style.palette->background;
  cairo_t *cr = cairo_create (surface);

  cairo_set_source_rgb (cr, background.red, background.green, background.blue);
  cairo_paint (cr);
  for (guint i = 0; i < sheet->scenes->len; i++)
    {
      TarePoint origin = g_array_index (sheet->origins, TarePoint, i);

      cairo_identity_matrix (cr);
      cairo_translate (cr, MARGIN + origin.x, MARGIN + origin.y);
      tare_scene_paint (g_ptr_array_index (sheet->scenes, i), cr);
    }

  cairo_status_t status = cairo_status (cr);

  cairo_destroy (cr);
  return status;
}

/* Cairo's own writer tries every filter on every line, which takes ten times as long as drawing. */
static cairo_status_t
write_png (cairo_surface_t *surface, GByteArray *bytes)
{
  png_image image = {
    .version = PNG_IMAGE_VERSION,
    .width = cairo_image_surface_get_width (surface),
    .height = cairo_image_surface_get_height (surface),
    .format = G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB,
    .flags = PNG_IMAGE_FLAG_FAST,
  };
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX (image);

  cairo_surface_flush (surface);
  g_byte_array_set_size (bytes, size);
  if (!png_image_write_to_memory (&image, bytes->data, &size, FALSE, cairo_image_surface_get_data (surface),
                                  cairo_image_surface_get_stride (surface), NULL))
    return CAIRO_STATUS_WRITE_ERROR;
  g_byte_array_set_size (bytes, size);
  return CAIRO_STATUS_SUCCESS;
}

static GBytes *
encode (const Sheet *sheet, TareImageFormat format, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  int width = (int) sheet->width + 2 * MARGIN;
  int height = (int) sheet->y + 2 * MARGIN;
  cairo_surface_t *surface;

  if (format == TARE_IMAGE_SVG)
    {
      surface = cairo_svg_surface_create_for_stream (append_bytes, bytes, width, height);
      cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
    }
  else
    {
      surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width * PNG_SCALE, height * PNG_SCALE);
      cairo_surface_set_device_scale (surface, PNG_SCALE, PNG_SCALE);
    }

  cairo_status_t status = paint (sheet, surface);

  if (status == CAIRO_STATUS_SUCCESS && format == TARE_IMAGE_PNG)
    status = write_png (surface, bytes);
  cairo_surface_finish (surface);
  cairo_surface_destroy (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("Could not draw the plot: %s."),
               cairo_status_to_string (status));
  return NULL;
}

static void
add_assessments (Sheet *sheet, const TareAssessment *assessments, guint n_assessments)
{
  TareRange range = tare_assessments_find_range (assessments, n_assessments);

  for (guint i = 0; i < n_assessments; i++)
    {
      const TareAssessment *assessment = &assessments[i];

      if (tare_assessment_is_empty (assessment))
        continue;

      g_autofree char *figures = tare_assessment_format_figures (assessment);
      g_autofree char *basis = tare_assessment_format_caption (assessment);
      g_autofree char *title =
          g_strdup_printf (_ ("%s: %s"), tare_assessment_get_title (assessment), figures);
      double left = LABEL_WIDTH + 80;

      add_rule (sheet);
      add_cell (sheet, 0, left, title, basis, (TareLettering){ sheet->style.palette->text });
      place (sheet, tare_assessment_lay_out (assessment, range, &sheet->style, WIDTH - left, LINE_HEIGHT),
             left);
      sheet->y += LINE_HEIGHT;
    }
}

GBytes *
tare_sheet_render_plot (const TareComparison *comparison, const TarePlot *plot, gboolean keep_private,
                        TareImageFormat format, GError **error)
{
  const TareRow *row = plot->samples->row;
  g_auto (Sheet) sheet = sheet_begin (keep_private);
  g_autofree char *name = format_row_title (&sheet, row);
  g_autofree char *verdict = tare_row_state_verdict (row);
  g_autofree char *reason = tare_row_describe_reason (row);
  g_autofree char *sentence = tare_join (" ", verdict, reason);
  g_autofree char *filtered = tare_privacy_filter (sentence != NULL ? sentence : "", keep_private);
  TareAssessment assessments[TARE_MAX_ASSESSMENTS];

  add_heading (&sheet, comparison, name, filtered);
  place (&sheet, tare_plot_lay_out (plot, &sheet.style, WIDTH, PLOT_HEIGHT), 0);
  sheet.y += PLOT_HEIGHT + 12;
  add_assessments (&sheet, assessments, tare_assessments_list (row, assessments));
  return encode (&sheet, format, error);
}

/* Cairo writes neither tooltips nor text, so unseen rectangles with titles go over its drawing. Takes @image.
 */
static GBytes *
add_tooltips (GBytes *image, const TareScene *scene, TarePoint origin)
{
  g_autoptr (GBytes) drawing = image;
  GString *svg = g_string_new_len (g_bytes_get_data (drawing, NULL), (gssize) g_bytes_get_size (drawing));

  g_string_truncate (svg, g_strrstr (svg->str, "</svg>") - svg->str);
  for (guint i = 0; i < scene->marks->len; i++)
    {
      const TareMark *mark = &g_array_index (scene->marks, TareMark, i);
      g_autofree char *tooltip = tare_scene_describe_mark (scene, mark, mark->area.x);
      g_autoptr (GString) title = g_string_new (tooltip);

      /* These are valid in UTF-8, but not in XML. */
      g_string_replace (title, "\xef\xbf\xbe", "\ufffd", 0);
      g_string_replace (title, "\xef\xbf\xbf", "\ufffd", 0);

      g_autofree char *element = g_markup_printf_escaped (
          "<rect x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\" "
          "fill-opacity=\"0\"><title>%s</title></rect>\n",
          origin.x + mark->area.x, origin.y + mark->area.y, mark->area.width, mark->area.height, title->str);

      g_string_append (svg, element);
    }
  return g_string_free_to_bytes (g_string_append (svg, "</svg>\n"));
}

GBytes *
tare_sheet_render_flame (const TareFlame *flame, TareImageFormat format, GError **error)
{
  const TareExplanation *explanation = tare_call_tree_get_explanation (flame->tree);
  g_auto (Sheet) sheet = sheet_begin (FALSE);
  g_autofree char *headline = tare_explanation_describe_headline (explanation);
  g_autofree char *basis = tare_explanation_describe_basis (explanation);
  TareFlame whole = { flame->tree, flame->zoom, .search = flame->search, .labels_all = TRUE };
  double height = fmin (tare_flame_measure_height (&whole, &sheet.style, FLAME_WIDTH), MOST_FLAME_HEIGHT);

  sheet.width = FLAME_WIDTH;
  add_paragraph (&sheet, headline,
                 (TareLettering){ sheet.style.palette->text, .size = 1.4, .wraps = TRUE, .is_bold = TRUE });
  add_paragraph (&sheet, basis, (TareLettering){ sheet.style.palette->dim, .size = 1.1 });
  sheet.y = ceil (sheet.y) + 12;

  TarePoint origin = { MARGIN, MARGIN + sheet.y };
  const TareScene *scene = place (&sheet, tare_flame_lay_out (&whole, &sheet.style, FLAME_WIDTH, height), 0);

  sheet.y += height;

  GBytes *image = encode (&sheet, format, error);

  return image != NULL && format == TARE_IMAGE_SVG ? add_tooltips (image, scene, origin) : image;
}

/* Only the scenes' shapes are used from here on, so their subjects need not last. */
static void
add_overview_row (Sheet *sheet, const TareRow *row, TareRange range)
{
  const TarePalette *palette = sheet->style.palette;
  TarePlotStyle plain = { palette };
  TareAssessment assessment = tare_assessment_get_shown (row);
  g_autoptr (TareSamples) samples = tare_samples_new_sketch (row);
  g_autofree char *name = format_row_title (sheet, row);
  g_autofree char *levels = row->verdict != TARE_VERDICT_NONE
                                ? tare_row_summarize (row)
                                : tare_format_value (row->level[TARE_SIDE_CANDIDATE], row->unit);
  g_autofree char *filtered = levels != NULL ? tare_privacy_filter (levels, sheet->keeps_private) : NULL;
  g_autofree char *change = tare_row_format_change (row);

  add_rule (sheet);
  add_cell (sheet, 0, LABEL_WIDTH + 30, name, filtered, (TareLettering){ palette->text, .is_bold = TRUE });
  if (row->verdict != TARE_VERDICT_NONE)
    add_cell (sheet, WIDTH - 110, 110, change != NULL ? change : "–", tare_row_get_verdict_title (row),
              (TareLettering){ tare_palette_get_tone_color (palette, tare_row_get_tone (row)), 1,
                               .is_bold = TRUE });
  sheet->y += 4;
  place (sheet, tare_thumbnail_lay_out (samples, &plain, 170, LINE_HEIGHT - 8), LABEL_WIDTH + 42);
  place (sheet, tare_assessment_lay_out (&assessment, range, &plain, 164, LINE_HEIGHT - 8),
         LABEL_WIDTH + 222);
  sheet->y += LINE_HEIGHT - 4;
}

GBytes *
tare_sheet_render_overview (const TareComparison *comparison, const GPtrArray *rows, gboolean keep_private,
                            TareImageFormat format, GError **error)
{
  g_auto (Sheet) sheet = sheet_begin (keep_private);
  g_autofree char *headline = tare_comparison_describe_headline (comparison);
  TareRange range = tare_comparison_find_change_range (comparison);
  guint n_shown = MIN (rows->len, MOST_OVERVIEW_ROWS);
  guint n_omitted = comparison->n_rows - n_shown;

  add_heading (&sheet, comparison, _ ("Benchmark Overview"), headline);
  for (guint i = 0; i < n_shown; i++)
    add_overview_row (&sheet, g_ptr_array_index (rows, i), range);
  if (n_omitted > 0 && n_shown > 0)
    {
      g_autofree char *omitted = g_strdup_printf (
          ngettext ("%u more row is not shown.", "%u more rows are not shown.", n_omitted), n_omitted);

      add_rule (&sheet);
      sheet.y += 8;
      add_paragraph (&sheet, omitted, (TareLettering){ sheet.style.palette->dim });
    }
  return encode (&sheet, format, error);
}

GBytes *
tare_sheet_render_contest (const TareRanking *ranking, const TareContest *contest, gboolean keep_private,
                           TareImageFormat format, GError **error)
{
  g_auto (Sheet) sheet = sheet_begin (keep_private);
  const TarePalette *palette = sheet.style.palette;
  g_autofree char *title = tare_contest_format_title (contest);
  g_autofree char *answer = tare_contest_describe_answer (contest);
  g_autofree char *method = tare_ranking_describe_method (ranking);
  g_autofree char *basis =
      tare_join (TARE_PART_SEPARATOR, method,
                 tare_result_set_is_synthetic (ranking->sets->pdata[0]) ? _ ("synthetic data") : NULL);
  g_autoptr (TareCaseSamples) samples =
      contest->n_cases == 1 ? tare_case_samples_new (contest, contest->cases) : NULL;

  sheet.style.hides_homes = !keep_private && tare_privacy_covers_ranking (ranking);
  add_title (&sheet, title, answer);
  if (basis != NULL)
    add_paragraph (&sheet, basis, (TareLettering){ palette->dim });
  sheet.y += 12;

  TareScene *scene =
      samples != NULL
          ? tare_case_lay_out (samples, &sheet.style, WIDTH, (contest->n_variants + 1.) * LINE_HEIGHT)
          : tare_contest_lay_out (contest, NULL, &sheet.style, WIDTH, PLOT_HEIGHT * 1.3);

  place (&sheet, scene, 0);
  sheet.y += scene->height;
  return encode (&sheet, format, error);
}

GBytes *
tare_sheet_render_trend (const TareTrend *trend, const char *scope, gboolean keep_private,
                         TareImageFormat format, GError **error)
{
  g_auto (Sheet) sheet = sheet_begin (keep_private);
  const TarePalette *palette = sheet.style.palette;
  g_autofree char *title = tare_trend_format_title (trend, keep_private);
  g_autofree char *findings = tare_trend_describe (trend);
  TarePlot plot = { TARE_VIEW_TREND, .trend = trend };

  add_title (&sheet, title, findings);
  add_paragraph (&sheet, scope, (TareLettering){ palette->dim });
  sheet.y += 12;
  place (&sheet, tare_plot_lay_out (&plot, &sheet.style, WIDTH, PLOT_HEIGHT), 0);
  sheet.y += PLOT_HEIGHT;
  return encode (&sheet, format, error);
}
