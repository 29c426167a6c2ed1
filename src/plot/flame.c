/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/flame.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/terminal.h"
#include "plot/views/parts.h"
#include "wording/explanation.h"
#include "wording/functions.h"

#define LEAST_WIDTH 4
#define PADDING 4
#define ROW_PADDING 5
#define LEGEND_GAP 8
#define LEAST_LABEL_WIDTH 44
#define LONGEST_LABEL 240
#define BOLD_WIDENING 1.05
#define USUAL_LETTERS "parse_block"
#define PATH_OPACITY 0.24

/* Counting rows stops there. */
#define MOST_ROWS 512

/* Text is what takes time. */
#define MOST_LABELS 100

typedef struct
{
  guint32 frame;
  guint32 n_frames; /* above 1 for a stretch of narrow ones, which starts with that frame */
  guint row;
  double left, right;
  TareFunctionShift shift, leads_to;
  gboolean is_narrow;
} FlameBox;

static void
add_frame_box (GArray *boxes, guint32 index, const TareCallFrame *frame, double left, double right)
{
  FlameBox box = { index, 1, frame->depth, left, right, frame->shift, frame->leads_to };

  g_array_append_val (boxes, box);
}

static void
add_child_boxes (GArray *boxes, TareCallTree *tree, FlameBox parent, double scale)
{
  guint32 first, n = tare_call_tree_list_children (tree, parent.frame, &first);
  FlameBox rest = { .row = parent.row + 1, .left = parent.left, .right = parent.left, .is_narrow = TRUE };

  for (guint32 i = first; i < first + n; i++)
    {
      TareCallFrame child = tare_call_tree_get_frame (tree, i);

      rest.right += child.width * scale;
      if (child.width * scale >= LEAST_WIDTH)
        {
          add_frame_box (boxes, i, &child, rest.left, rest.right);
          rest.left = rest.right;
          continue;
        }
      if (rest.n_frames++ == 0)
        rest.frame = i;
      if (rest.leads_to != TARE_FUNCTION_SLOWER
          && (child.shift != TARE_FUNCTION_STEADY || child.leads_to != TARE_FUNCTION_STEADY))
        rest.leads_to = child.shift != TARE_FUNCTION_STEADY ? child.shift : child.leads_to;
    }
  if (rest.right - rest.left >= LEAST_WIDTH / 2.)
    g_array_append_val (boxes, rest);
}

/* Returns them row by row. */
static GArray *
list_boxes (const TareFlame *flame, double width, guint end_row)
{
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (FlameBox));
  TareCallFrame zoomed = tare_call_tree_get_frame (flame->tree, flame->zoom);

  if (zoomed.width <= 0)
    return boxes;
  g_array_set_size (boxes, zoomed.depth + 1);
  for (guint32 index = flame->zoom; index != TARE_NO_INDEX;)
    {
      TareCallFrame frame = tare_call_tree_get_frame (flame->tree, index);

      g_array_index (boxes, FlameBox, frame.depth) =
          (FlameBox){ index, 1, frame.depth, 0, width, frame.shift, frame.leads_to };
      index = frame.parent;
    }
  for (guint i = zoomed.depth; i < boxes->len; i++)
    {
      FlameBox box = g_array_index (boxes, FlameBox, i);

      if (!box.is_narrow && box.row + 1 < end_row)
        add_child_boxes (boxes, flame->tree, box, width / zoomed.width);
    }
  return boxes;
}

static TareColor
choose_color (const TarePalette *palette, TareFunctionShift shift, TareFunctionShift leads_to)
{
  const TareColor colors[] = {
    [TARE_FUNCTION_STEADY] = tare_color_fade (palette->dim, 0.2),
    [TARE_FUNCTION_SLOWER] = palette->worse,
    [TARE_FUNCTION_FASTER] = palette->side_text[TARE_SIDE_BASELINE],
  };

  return shift == TARE_FUNCTION_STEADY && leads_to != TARE_FUNCTION_STEADY
             ? tare_color_fade (colors[leads_to], PATH_OPACITY)
             : colors[shift];
}

static void
add_legend_entry (TareLegend *legend, TareScene *scene, TareFunctionShift shift, TareFunctionShift leads_to,
                  const char *name, const char *tooltip)
{
  tare_legend_add (legend, scene,
                   (TarePen){ choose_color (scene->style.palette, shift, leads_to), scene->line * 0.7 }, name,
                   g_strconcat (name, "\n", tooltip, NULL));
}

/* Returns where the rows begin. */
static double
add_legend (TareScene *scene, const TareExplanation *explanation)
{
  TareLegend legend = { 0 };

  for (TareFunctionShift shift = TARE_FUNCTION_SLOWER; shift <= TARE_FUNCTION_FASTER; shift++)
    if ((shift == TARE_FUNCTION_SLOWER ? explanation->n_named : explanation->n_faster) > 0)
      {
        add_legend_entry (&legend, scene, shift, TARE_FUNCTION_STEADY, tare_function_shift_get_title (shift),
                          _ ("Its change is beyond noise, and lies under these callers."));
        add_legend_entry (&legend, scene, TARE_FUNCTION_STEADY, shift, _ ("Leads there"),
                          _ ("It calls such a function, directly or not."));
      }
  add_legend_entry (&legend, scene, TARE_FUNCTION_STEADY, TARE_FUNCTION_STEADY,
                    tare_function_shift_get_title (TARE_FUNCTION_STEADY),
                    _ ("A frame is as wide as the larger of its times before and after."));
  if (explanation->test == TARE_PROFILE_TEST_NONE)
    tare_legend_add (
        &legend, scene, (TarePen){ .width = 0 }, _ ("Stacks are estimated"),
        g_strdup (_ ("Callgrind records only direct callers. Above each stands its own chief caller.")));
  return ceil (legend.bottom) + LEGEND_GAP;
}

static char *
describe_frame (gconstpointer tree, const TareMark *mark, double value)
{
  TareCallFrame frame = tare_call_tree_get_frame (tree, mark->index);

  return tare_call_frame_describe (tare_call_tree_get_explanation (tree), &frame);
}

static char *
describe_narrow_frames (gconstpointer tree, const TareMark *mark, double value)
{
  g_autofree char *widest = describe_frame (tree, mark, value);

  return g_strconcat (_ ("Frames too narrow to draw. The widest:"), "\n", widest, NULL);
}

static void
add_outline (TareScene *scene, TareRect area)
{
  double left = area.x + 1, right = area.x + area.width - 1, top = area.y + 1,
         bottom = area.y + area.height - 1;

  tare_scene_add_shape (
      scene, TARE_SHAPE_LINE,
      (TarePoint[]){ { left, top }, { right, top }, { right, bottom }, { left, bottom }, { left, top - 1 } },
      5, (TarePen){ scene->style.palette->text, 2 });
}

static void
add_box (TareScene *scene, const TareFlame *flame, const FlameBox *box, TareRect area)
{
  const TarePalette *palette = scene->style.palette;
  TareColor color = choose_color (palette, box->shift, box->leads_to);

  tare_scene_add_box (scene, area, tare_color_fade (color, box->is_narrow ? 0.5 : 1), 0);
  tare_scene_add_mark (scene,
                       (TareMark){ .kind = TARE_MARK_BACKDROP,
                                   .area = { area.x, area.y, area.width + 1, area.height + 1 },
                                   .describe = box->n_frames > 1 ? describe_narrow_frames : describe_frame,
                                   .index = box->frame });
  if (tare_function_matches (tare_call_tree_get_frame (flame->tree, box->frame).function, flame->search)
      && !box->is_narrow)
    tare_scene_add_box (scene, (TareRect){ area.x, area.y + area.height - 3, area.width, 3 }, palette->text,
                        0);
  if (box->frame == flame->focus && box->frame != TARE_ROOT_FRAME)
    add_outline (scene, area);
}

/* Of a name such as "example.org/orders.price" that is too long, the packages go first, and then its end. */
static char *
fit_name (const char *name, guint n_characters)
{
  const char *start = name, *end = name + strcspn (name, " <[");

  for (const char *p = name; p + 1 < end && g_utf8_strlen (start, -1) > n_characters; p++)
    if (strchr ("/.:", *p) != NULL && (g_ascii_isalpha (p[1]) || p[1] == '_')
        && (*p == '/' || memchr (p, '/', end - p) == NULL))
      start = p + 1;
  if (g_utf8_strlen (start, -1) <= n_characters)
    return g_strdup (start);
  return g_strdup_printf ("%.*s…",
                          (int) (g_utf8_offset_to_pointer (start, MAX (n_characters, 2) - 2) - start), start);
}

static void
add_label (TareScene *scene, const TareFlame *flame, const FlameBox *box, TareRect area, double letter_width)
{
  TareCallFrame frame = tare_call_tree_get_frame (flame->tree, box->frame);
  gboolean is_named = box->shift != TARE_FUNCTION_STEADY;
  double room = area.width - 2 * PADDING;
  g_autofree char *name = tare_call_frame_format_name (&frame);
  g_autofree char *bounded = tare_terminal_shorten (name, LONGEST_LABEL);
  g_autofree char *label = fit_name (bounded, (guint) (room / letter_width / (is_named ? BOLD_WIDENING : 1)));

  tare_scene_add_text (
      scene, label, area.x + PADDING, area.y + area.height / 2 + 0.5,
      (TareLettering){ is_named ? scene->style.palette->background : scene->style.palette->text, 0, 0.5,
                       .max_width = room + PADDING, .is_bold = is_named });
}

static int
compare_claims_to_a_label (gconstpointer a, gconstpointer b)
{
  const FlameBox *first = a, *second = b;
  double claims[] = { first->right - first->left, second->right - second->left };

  if ((first->shift == TARE_FUNCTION_STEADY) != (second->shift == TARE_FUNCTION_STEADY))
    return first->shift == TARE_FUNCTION_STEADY ? 1 : -1;
  return (claims[0] < claims[1]) - (claims[0] > claims[1]);
}

static double
get_row_height (const TareScene *scene)
{
  return ceil (scene->line) + ROW_PADDING;
}

static TareRect
place_box (const TareScene *scene, const FlameBox *box, double top)
{
  return (TareRect){ round (box->left), top + box->row * get_row_height (scene),
                     round (box->right) - round (box->left) - 1, get_row_height (scene) - 1 };
}

TareScene *
tare_flame_lay_out (const TareFlame *flame, const TarePlotStyle *style, double width, double height)
{
  TareScene *scene = tare_scene_new (style, width, height);
  double top = add_legend (scene, tare_call_tree_get_explanation (flame->tree));
  guint end_row = flame->first_row + (guint) fmax (0, (height - top) / get_row_height (scene));
  g_autoptr (GArray) boxes = list_boxes (flame, width, end_row);
  g_autoptr (GArray) labelled = g_array_new (FALSE, FALSE, sizeof (FlameBox));

  double letter_width = fmax (1, tare_scene_measure_text (scene, USUAL_LETTERS) / strlen (USUAL_LETTERS));

  scene->subject = flame->tree;
  if (boxes->len == 0)
    tare_add_message (scene, (TareRect){ 0, top, width, height - top }, _ ("The profiles hold no samples."));
  top -= flame->first_row * get_row_height (scene);
  for (guint i = 0; i < boxes->len; i++)
    {
      const FlameBox *box = &g_array_index (boxes, FlameBox, i);

      if (box->row < flame->first_row || box->row >= end_row)
        continue;
      add_box (scene, flame, box, place_box (scene, box, top));
      if (!box->is_narrow && box->right - box->left >= LEAST_LABEL_WIDTH)
        g_array_append_val (labelled, *box);
    }
  g_array_sort (labelled, compare_claims_to_a_label);
  for (guint i = 0; i < MIN (labelled->len, flame->labels_all ? G_MAXUINT : MOST_LABELS); i++)
    add_label (scene, flame, &g_array_index (labelled, FlameBox, i),
               place_box (scene, &g_array_index (labelled, FlameBox, i), top), letter_width);
  return scene;
}

guint
tare_flame_count_rows (const TareFlame *flame, double width)
{
  g_autoptr (GArray) boxes = list_boxes (flame, width, MOST_ROWS);

  return boxes->len > 0 ? g_array_index (boxes, FlameBox, boxes->len - 1).row + 1 : 0;
}

double
tare_flame_measure_height (const TareFlame *flame, const TarePlotStyle *style, double width)
{
  g_autoptr (TareScene) scene = tare_scene_new (style, width, G_MAXINT16);

  return add_legend (scene, tare_call_tree_get_explanation (flame->tree))
         + MAX (tare_flame_count_rows (flame, width), 2) * get_row_height (scene);
}

guint
tare_flame_count_shown_rows (const TareFlame *flame, const TarePlotStyle *style, double width, double height)
{
  g_autoptr (TareScene) scene = tare_scene_new (style, width, height);
  double top = add_legend (scene, tare_call_tree_get_explanation (flame->tree));

  return (guint) fmax (1, (height - top) / get_row_height (scene));
}

guint32
tare_flame_find_frame (const TareScene *scene, double x, double y)
{
  const TareMark *mark = tare_scene_find_mark (scene, x, y);

  return mark != NULL && mark->describe != NULL ? mark->index : TARE_NO_INDEX;
}

char *
tare_flame_summarize (const TareFlame *flame)
{
  g_autofree char *headline =
      tare_explanation_describe_headline (tare_call_tree_get_explanation (flame->tree));

  /* Translators: %s is a sentence that says which function took longer. */
  return g_strdup_printf (_ ("Flame graph. %s"), headline);
}
