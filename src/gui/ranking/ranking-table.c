/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/ranking/ranking-table.h"

#include <glib/gi18n.h>

#include "gui/charts/canvas.h"
#include "gui/widgets/labels.h"
#include "plot/ranking/contest-plot.h"
#include "wording/ranking.h"

/* Each is a widget. */
#define MOST_CELLS 1200
#define SWATCH_SIZE 14
#define WIDEST_NAME 24

struct _TareRankingTable
{
  AdwBin parent_instance;

  /* The headings scroll with the cells in one direction only, so they stay in sight. */
  GtkLabel *key;
  GtkGrid *variants;
  GtkGrid *cases;
  GtkGrid *cells;
  GtkLabel *omission;

  guint n_lines;
  guint n_variants;
  guint cursor; /* the one cell that takes the focus */
};

enum
{
  CELL_ACTIVATED,
  CELL_REACHED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (TareRankingTable, tare_ranking_table, ADW_TYPE_BIN)

static GtkWidget *
get_cell (TareRankingTable *self, guint cell)
{
  return gtk_grid_get_child_at (self->cells, (int) (cell % self->n_variants),
                                (int) (cell / self->n_variants));
}

static void
move_cursor (TareRankingTable *self, guint cell, gboolean takes_focus)
{
  guint previous = self->cursor;

  self->cursor = cell;
  gtk_widget_set_focusable (get_cell (self, cell), TRUE);
  if (takes_focus)
    gtk_widget_grab_focus (get_cell (self, cell));
  gtk_widget_set_focusable (get_cell (self, previous), previous == cell);
}

static void
on_clicked (TareRankingTable *self, GtkWidget *button)
{
  int column, line;

  gtk_grid_query_child (self->cells, button, &column, &line, NULL, NULL);
  move_cursor (self, line * self->n_variants + column, TRUE);
  g_signal_emit (self, signals[CELL_ACTIVATED], 0, self->cursor);
}

static gboolean
step (GtkWidget *widget, GVariant *steps, gpointer data)
{
  TareRankingTable *self = TARE_RANKING_TABLE (widget);
  int across, down;

  if (self->n_lines == 0)
    return FALSE;
  g_variant_get (steps, "(ii)", &across, &down);
  across = (int) (self->cursor % self->n_variants)
           + (gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL ? -across : across);
  down += (int) (self->cursor / self->n_variants);
  move_cursor (self,
               CLAMP (down, 0, (int) self->n_lines - 1) * self->n_variants
                   + CLAMP (across, 0, (int) self->n_variants - 1),
               TRUE);
  g_signal_emit (self, signals[CELL_REACHED], 0, self->cursor);
  return TRUE;
}

static TareScene *
lay_out_swatch (gpointer variant, const TarePlotStyle *style, double width, double height)
{
  TareScene *scene = tare_scene_new (&(TarePlotStyle){ style->palette }, width, height);
  TarePen pen = tare_variant_get_pen (style->palette, GPOINTER_TO_UINT (variant));

  tare_scene_add_dot (scene, width / 2, height / 2, (TarePen){ pen.color, 9, .glyph = pen.glyph });
  return scene;
}

static GtkWidget *
create_name (const char *name, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", name, "tooltip-text", name, "xalign", 0.0F,
                                   "single-line-mode", TRUE, NULL);
  glong length = g_utf8_strlen (name, -1);

  if (length > WIDEST_NAME)
    g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_START, "width-chars", WIDEST_NAME - 4,
                  "max-width-chars", WIDEST_NAME, NULL);
  gtk_widget_add_css_class (label, style);
  return label;
}

static GtkWidget *
create_heading (const TareContest *contest, guint variant)
{
  GtkWidget *box =
      g_object_new (GTK_TYPE_BOX, "spacing", 3, "halign", GTK_ALIGN_CENTER, "hexpand", TRUE, NULL);
  GtkWidget *swatch = tare_canvas_new (lay_out_swatch, GUINT_TO_POINTER (variant));

  gtk_widget_set_size_request (swatch, SWATCH_SIZE, SWATCH_SIZE);
  tare_canvas_set_spoken (TARE_CANVAS (swatch), contest->variants[variant],
                          _ ("Its colour and shape in the plots"));
  gtk_box_append (GTK_BOX (box), swatch);
  gtk_box_append (GTK_BOX (box), create_name (contest->variants[variant], "variant"));
  return g_object_new (ADW_TYPE_BIN, "child", box, NULL);
}

static GtkWidget *
create_cell (TareRankingTable *self, const TareContest *contest, const TareCase *subject, guint variant)
{
  const TareContender *contender = &subject->contenders[variant];
  gboolean is_first = contender->placing == TARE_PLACING_FIRST;
  g_autofree char *value = tare_contender_format_starred (contest, contender);
  g_autofree char *ratio = tare_contender_format_ratio (subject, contender);
  g_autofree char *description = tare_contender_describe (contest, subject, variant);
  g_autofree char *markup = g_markup_printf_escaped (
      "%s\n<span size='85%%' weight='normal' alpha='70%%'>%s</span>", value,
      ratio != NULL                                                                 ? ratio
      : contender == &subject->contenders[subject->leader] && subject->n_ranked > 1 ? C_ ("ratio", "best")
                                                                                    : " ");
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "use-markup", TRUE, "label", markup, "justify", GTK_JUSTIFY_CENTER, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE, "hexpand", TRUE,
                                    "focusable", FALSE, "tooltip-text", description, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  g_strdelimit (description, "\n", ' '), -1);
  gtk_widget_add_css_class (button, is_first                               ? "first"
                                    : tare_contender_is_ranked (contender) ? "behind"
                                                                           : "gap");
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_clicked), self);
  return button;
}

static void
show_omission (TareRankingTable *self, guint n)
{
  g_autofree char *text =
      g_strdup_printf (ngettext ("%'u more line is in the plot, and in “tare rank”.",
                                 "%'u more lines are in the plot, and in “tare rank”.", n),
                       n);

  gtk_label_set_text (self->omission, text);
  gtk_widget_set_visible (GTK_WIDGET (self->omission), n > 0);
}

static void
empty (GtkGrid *grid)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (grid))) != NULL;)
    gtk_grid_remove (grid, child);
}

/* Only the widest cell joins its heading, as a size group takes quadratic time. */
static void
align_heading (TareRankingTable *self, guint variant)
{
  g_autoptr (GtkSizeGroup) group = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  guint widest = variant;
  int most = 0, width;

  for (guint cell = variant; cell < self->n_lines * self->n_variants; cell += self->n_variants)
    {
      gtk_widget_measure (get_cell (self, cell), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
      if (width > most)
        {
          most = width;
          widest = cell;
        }
    }
  gtk_size_group_add_widget (group, get_cell (self, widest));
  gtk_size_group_add_widget (group, gtk_grid_get_child_at (self->variants, (int) variant, 0));
}

void
tare_ranking_table_show (TareRankingTable *self, const TareContest *contest)
{
  gboolean has_focus = gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL;

  empty (self->variants);
  empty (self->cases);
  empty (self->cells);
  self->n_lines = contest != NULL ? MIN (contest->n_cases, MOST_CELLS / contest->n_variants) : 0;
  if (contest == NULL)
    return;

  self->n_variants = contest->n_variants;
  gtk_label_set_text (self->key, contest->n_cases > 1 ? tare_contest_get_case_heading (contest) : "");
  for (guint i = 0; i < contest->n_variants; i++)
    gtk_grid_attach (self->variants, create_heading (contest, i), (int) i, 0, 1, 1);
  for (guint line = 0; line < self->n_lines; line++)
    {
      gtk_grid_attach (self->cases, create_name (contest->cases[line].label, "case"), 0, (int) line, 1, 1);
      for (guint i = 0; i < contest->n_variants; i++)
        gtk_grid_attach (self->cells, create_cell (self, contest, &contest->cases[line], i), (int) i,
                         (int) line, 1, 1);
    }
  for (guint i = 0; i < contest->n_variants; i++)
    align_heading (self, i);
  show_omission (self, contest->n_cases - self->n_lines);
  if (self->cursor >= self->n_lines * self->n_variants)
    self->cursor = 0;
  move_cursor (self, self->cursor, has_focus);
}

void
tare_ranking_table_mark (TareRankingTable *self, guint line, guint chosen)
{
  if (line < self->n_lines && line != self->cursor / self->n_variants)
    move_cursor (self, line * self->n_variants + self->cursor % self->n_variants,
                 gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL);
  for (guint i = 0; i < self->n_lines; i++)
    tare_widget_set_class (gtk_grid_get_child_at (self->cases, 0, (int) i), "shown", i == line);
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->cells)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      int column, row;

      gtk_grid_query_child (self->cells, child, &column, &row, NULL, NULL);
      tare_widget_set_class (child, "shown", (guint) row == line);
      tare_widget_set_class (child, "chosen", row * self->n_variants + column == chosen);
    }
}

static gboolean
tare_ranking_table_grab_focus (GtkWidget *widget)
{
  TareRankingTable *self = TARE_RANKING_TABLE (widget);

  return self->n_lines > 0 && gtk_widget_grab_focus (get_cell (self, self->cursor));
}

static void
tare_ranking_table_class_init (TareRankingTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = tare_ranking_table_grab_focus;
  gtk_widget_class_set_css_name (widget_class, "rankingtable");
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/ranking/ranking-table.ui");
  gtk_widget_class_bind_template_child (widget_class, TareRankingTable, key);
  gtk_widget_class_bind_template_child (widget_class, TareRankingTable, variants);
  gtk_widget_class_bind_template_child (widget_class, TareRankingTable, cases);
  gtk_widget_class_bind_template_child (widget_class, TareRankingTable, cells);
  gtk_widget_class_bind_template_child (widget_class, TareRankingTable, omission);
  signals[CELL_ACTIVATED] = g_signal_new ("cell-activated", TARE_TYPE_RANKING_TABLE, G_SIGNAL_RUN_LAST, 0,
                                          NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[CELL_REACHED] = g_signal_new ("cell-reached", TARE_TYPE_RANKING_TABLE, G_SIGNAL_RUN_LAST, 0, NULL,
                                        NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
tare_ranking_table_init (TareRankingTable *self)
{
  static const int keys[][3] = {
    { GDK_KEY_Left, -1, 0 },          { GDK_KEY_Right, 1, 0 },        { GDK_KEY_Up, 0, -1 },
    { GDK_KEY_Down, 0, 1 },           { GDK_KEY_Page_Up, 0, -10 },    { GDK_KEY_Page_Down, 0, 10 },
    { GDK_KEY_Home, 0, -MOST_CELLS }, { GDK_KEY_End, 0, MOST_CELLS },
  };
  GtkEventController *controller = gtk_shortcut_controller_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (controller),
        gtk_shortcut_new_with_arguments (gtk_keyval_trigger_new (keys[i][0], 0),
                                         gtk_callback_action_new (step, NULL, NULL), "(ii)", keys[i][1],
                                         keys[i][2]));

  /* The scrolled window would take the page keys for itself. */
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}
