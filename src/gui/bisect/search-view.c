/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/bisect/search-view.h"

#include <glib/gi18n.h>

#include "gui/charts/canvas.h"
#include "gui/widgets/labels.h"
#include "plot/bisection/commit-lanes.h"
#include "wording/bisection.h"

struct _TareSearchView
{
  AdwBin parent_instance;

  TareBisection *bisection;

  GtkWidget *answer;
  GtkLabel *suspects;
  GtkLabel *findings;
  GtkWidget *offers;
  GtkWidget *compare_button;
  TareCanvas *lanes;
  GtkWidget *steps_box;
  GtkLabel *steps;
};

G_DEFINE_FINAL_TYPE (TareSearchView, tare_search_view, ADW_TYPE_BIN)

static TareScene *
lay_out (gpointer data, const TarePlotStyle *style, double width, double height)
{
  const TareBisection *bisection = TARE_SEARCH_VIEW (data)->bisection;

  return bisection != NULL ? tare_commit_lanes_lay_out (bisection, style, width, height) : NULL;
}

static void
show_lanes (TareSearchView *self)
{
  TarePlotStyle style = tare_canvas_get_style (GTK_WIDGET (self));
  g_autoptr (TareScene) blank = tare_scene_new (&style, 1, 1);
  double fraction;
  g_autofree char *progress = tare_bisection_describe_progress (self->bisection, &fraction);

  gtk_widget_set_size_request (GTK_WIDGET (self->lanes), -1,
                               (int) (tare_commit_lanes_count_lines (self->bisection) * blank->line));
  tare_canvas_set_spoken (self->lanes, _ ("Commits"), progress);
}

static void
show_lines (GtkLabel *label, GStrv lines, const char *tooltip)
{
  g_autofree char *text = lines != NULL && *lines != NULL ? g_strjoinv ("\n", lines) : NULL;

  tare_label_show (label, text, tooltip);
}

/* The newest comes first, where it is in sight. */
static void
show_steps (TareSearchView *self)
{
  const TareBisection *bisection = self->bisection;
  g_autoptr (GPtrArray) texts = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; bisection != NULL && bisection->name != NULL && i < bisection->lines->len; i++)
    {
      const TareBisectLine *line = tare_bisection_get_line (bisection, i);

      for (guint j = 0; j < line->steps->len; j++)
        {
          const TareBisectStep *step = &g_array_index (line->steps, TareBisectStep, j);

          if (step->verdict != TARE_COMMIT_MEASURING)
            g_ptr_array_insert (texts, 0, tare_bisect_step_describe (bisection, line, step));
        }
    }
  show_lines (self->steps, (GStrv) texts->pdata, _ ("Each step measures two commits afresh, in turns"));
  gtk_widget_set_visible (self->steps_box, texts->len > 0);
}

void
tare_search_view_take (TareSearchView *self, TareBisection *bisection)
{
  tare_canvas_invalidate (self->lanes);
  g_clear_pointer (&self->bisection, tare_bisection_free);
  self->bisection = bisection;
  gtk_widget_set_visible (self->answer, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->lanes), bisection != NULL);
  if (bisection != NULL)
    show_lanes (self);
  show_steps (self);
}

const TareBisection *
tare_search_view_get (TareSearchView *self)
{
  return self->bisection;
}

static void
show_end (TareSearchView *self, const TareBisectLine *line, GStrv findings)
{
  g_autoptr (GPtrArray) suspects = tare_bisect_line_list_suspects (line);

  show_lines (self->suspects, (GStrv) suspects->pdata, _ ("The commits that may be the cause, newest first"));
  show_lines (self->findings, findings, _ ("The typical change, with the range that it is likely to lie in"));
  gtk_widget_set_visible (self->answer, TRUE);
}

void
tare_search_view_show_answer (TareSearchView *self)
{
  const TareBisectLine *line = tare_bisection_get_line (self->bisection, self->bisection->answer);
  g_auto (GStrv) findings = tare_bisection_list_findings (self->bisection);

  show_end (self, line, findings);
  gtk_button_set_label (GTK_BUTTON (self->compare_button), line->bad == line->good + 1
                                                               ? _ ("Compare with Its _Parent")
                                                               : _ ("Com_pare Before and After"));
  gtk_widget_set_visible (self->compare_button, tare_bisect_line_has_suspects (line));
  gtk_widget_set_visible (self->offers, TRUE);
}

void
tare_search_view_show_stop (TareSearchView *self)
{
  const TareBisectLine *line = tare_bisection_get_line (self->bisection, self->bisection->lines->len - 1);

  show_end (self, line, NULL);
  tare_search_view_hide_offers (self);
}

void
tare_search_view_hide_offers (TareSearchView *self)
{
  gtk_widget_set_visible (self->offers, FALSE);
}

static void
tare_search_view_finalize (GObject *object)
{
  g_clear_pointer (&TARE_SEARCH_VIEW (object)->bisection, tare_bisection_free);
  G_OBJECT_CLASS (tare_search_view_parent_class)->finalize (object);
}

static void
tare_search_view_class_init (TareSearchViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tare_search_view_finalize;
  g_type_ensure (TARE_TYPE_CANVAS);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/bisect/search-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TareSearchView, answer);
  gtk_widget_class_bind_template_child (widget_class, TareSearchView, suspects);
  gtk_widget_class_bind_template_child (widget_class, TareSearchView, findings);
  gtk_widget_class_bind_template_child (widget_class, TareSearchView, offers);
  gtk_widget_class_bind_template_child (widget_class, TareSearchView, compare_button);
  gtk_widget_class_bind_template_child (widget_class, TareSearchView, lanes);
  gtk_widget_class_bind_template_child (widget_class, TareSearchView, steps_box);
  gtk_widget_class_bind_template_child (widget_class, TareSearchView, steps);
}

static void
tare_search_view_init (TareSearchView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tare_canvas_set_source (self->lanes, lay_out, self);
}
