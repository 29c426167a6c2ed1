/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/ranking/ranking-page.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/join.h"
#include "base/terminal.h"
#include "gui/charts/canvas.h"
#include "gui/ranking/ranking-table.h"
#include "gui/widgets/drop-down.h"
#include "gui/window/pages.h"
#include "plot/ranking/contest-plot.h"
#include "rank/variants.h"
#include "report/ranking/ranking-report.h"
#include "wording/ranking.h"
#include "wording/winners.h"

#define LEAST_TABLE_SHARE 0.4
#define MOST_TABLE_SHARE 0.58
#define PANE_FRAME 12
#define LINES_IN_SIGHT 8
#define LANE_HEIGHT 52
#define LEAST_LANE_HEIGHT 22
#define ROOM_FOR_LANES 150
#define AXIS_HEIGHT 22

/* What a thread is asked for, and what it finds. */
typedef struct
{
  char *by;
  char *over;
  TareRanking *ranking;
  GStrv keys;
} Job;

/* The samples of a case, with what keeps them alive. */
typedef struct
{
  TareRanking *ranking;
  const TareContest *contest;
  guint line;
  TareCaseSamples *samples;
} Spread;

struct _TareRankingPage
{
  AdwBin parent_instance;

  TareState *state;
  gboolean is_stale;
  gboolean is_filling; /* the choosers change, but not by the user's hand */
  gboolean wants_focus;
  char *by; /* these two are NULL until the user chooses */
  char *over;
  TareWork *ranking_work;
  TareWork *spread_work;

  TareRanking *ranking;
  const TareContest *contest;
  guint line;   /* the case whose distributions are shown */
  guint chosen; /* a cell, or TARE_NO_CELL */
  Spread *spread;

  GtkLabel *answer;
  GtkWidget *provisional;
  GtkLabel *method;
  GtkDropDown *contests;
  GtkDropDown *by_keys;
  GtkDropDown *over_keys;
  GtkWidget *key_choosers;
  AdwStatusPage *nothing;
  GtkPaned *paned;
  TareRankingTable *table;
  GtkLabel *hint;
  TareCanvas *plot;
  GtkLabel *case_title;
  TareCanvas *lanes;
};

G_DEFINE_FINAL_TYPE (TareRankingPage, tare_ranking_page, ADW_TYPE_BIN)

static void
free_job (gpointer data)
{
  Job *job = data;

  g_free (job->by);
  g_free (job->over);
  g_clear_pointer (&job->ranking, tare_ranking_unref);
  g_strfreev (job->keys);
  g_free (job);
}

static void
free_spread (gpointer data)
{
  Spread *spread = data;

  g_clear_pointer (&spread->samples, tare_case_samples_free);
  tare_ranking_unref (spread->ranking);
  g_free (spread);
}

static TareScene *
lay_out_plot (gpointer data, const TarePlotStyle *style, double width, double height)
{
  TareRankingPage *self = data;

  return self->contest != NULL ? tare_contest_lay_out (
             self->contest, &(TareContestFocus){ self->line, self->chosen }, style, width, height)
                               : NULL;
}

static TareScene *
lay_out_lanes (gpointer data, const TarePlotStyle *style, double width, double height)
{
  TareRankingPage *self = data;

  return self->spread != NULL ? tare_case_lay_out (self->spread->samples, style, width, height) : NULL;
}

static void
prepare_spread (TareWork *work)
{
  Spread *spread = work->data;

  spread->samples = tare_case_samples_new (spread->contest, &spread->contest->cases[spread->line]);
}

static void
drop_spread (TareRankingPage *self)
{
  tare_work_cancel (&self->spread_work);
  tare_canvas_invalidate (self->lanes);
  g_clear_pointer (&self->spread, free_spread);
}

static void
on_spread_prepared (gpointer data, TareWork *work)
{
  TareRankingPage *self = data;
  const TareCase *subject = &self->contest->cases[self->line];
  g_autofree char *where = tare_case_format_title (self->contest, subject);
  g_autofree char *title = tare_join (TARE_PART_SEPARATOR, _ ("Distributions"), where);
  g_autofree char *summary = tare_case_summarize (self->contest, subject);

  drop_spread (self);
  self->spread = g_steal_pointer (&work->data);
  gtk_label_set_text (self->case_title, title);
  tare_canvas_set_spoken (self->lanes, title, summary);
}

static char *
describe_next_click (TareRankingPage *self)
{
  if (self->chosen == TARE_NO_CELL && self->contest->n_cases == 1)
    return g_strdup (_ ("★ marks first place. Click two values to compare them."));
  if (self->chosen == TARE_NO_CELL)
    return g_strdup (_ ("★ marks first place. Click a value to see its line’s distributions, then another in "
                        "that line to compare the two."));
  return g_strdup_printf (_ ("Click another value in this line to compare it with %s."),
                          self->contest->variants[self->chosen % self->contest->n_variants]);
}

static void
show_line (TareRankingPage *self, guint line, guint chosen)
{
  self->line = line;
  self->chosen = chosen;

  g_autofree char *hint = describe_next_click (self);
  Spread spread = { tare_ranking_ref (self->ranking), self->contest, line };

  gtk_label_set_text (self->hint, hint);
  tare_ranking_table_mark (self->table, line, chosen);
  tare_canvas_invalidate (self->plot);
  tare_state_run (self->state,
                  (TareWork){ prepare_spread, on_spread_prepared, TARE_WORK_ASIDE, &self->spread_work, self,
                              .data = g_memdup2 (&spread, sizeof spread), .free_data = free_spread });
}

static void
compare_cells (TareRankingPage *self, guint baseline, guint candidate)
{
  const TareContest *contest = self->contest;
  const char *variants[TARE_N_SIDES] = { contest->variants[baseline % contest->n_variants],
                                         contest->variants[candidate % contest->n_variants] };
  g_autofree char *row = tare_case_name_row (contest, &contest->cases[self->line]);
  TareRequest *request = tare_state_copy_request (self->state);

  tare_request_set_variants (request, self->ranking->sets->len == 1 ? contest->by : NULL, variants, row,
                             contest->metric);
  show_line (self, self->line, TARE_NO_CELL);
  tare_state_submit (self->state, request);
  tare_pages_show (GTK_WIDGET (self), "compare");
}

static void
on_cell_activated (TareRankingPage *self, guint cell)
{
  guint n_variants = self->contest->n_variants, line = cell / n_variants;
  gboolean is_missing = self->contest->cases[line].contenders[cell % n_variants].series == NULL;

  if (cell == self->chosen || is_missing)
    show_line (self, line, TARE_NO_CELL);
  else if (self->chosen != TARE_NO_CELL && self->chosen / n_variants == line)
    compare_cells (self, self->chosen, cell);
  else
    show_line (self, line, cell);
}

static void
on_cell_reached (TareRankingPage *self, guint cell)
{
  if (cell / self->contest->n_variants != self->line)
    show_line (self, cell / self->contest->n_variants, TARE_NO_CELL);
}

static void
on_plot_clicked (TareRankingPage *self, int n_presses, double x, double y, GtkEventController *gesture)
{
  const TareMark *mark =
      tare_canvas_find_mark (TARE_CANVAS (gtk_event_controller_get_widget (gesture)), x, y);

  if (mark != NULL && mark->click == TARE_CLICK_CHOOSES_CELL)
    on_cell_activated (self, mark->index);
}

static void
show_method (TareRankingPage *self, const char *title)
{
  const TareRanking *ranking = self->ranking;
  gboolean is_provisional = ranking->evidence == TARE_EVIDENCE_SINGLE_RUN;
  g_autofree char *method =
      is_provisional ? tare_ranking_describe_basis (ranking) : tare_ranking_describe_method (ranking);
  g_autofree char *details = tare_join (TARE_PART_SEPARATOR, ranking->n_contests == 1 ? title : NULL, method);
  g_autofree char *left_out = tare_ranking_describe_left_out (ranking);
  g_autofree char *tooltip = tare_join ("\n", details, tare_ranking_get_caution (ranking), left_out);

  gtk_label_set_text (self->method, details);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->method), tooltip);
  gtk_widget_set_visible (self->provisional, is_provisional);
  gtk_widget_set_tooltip_text (self->provisional, tare_ranking_get_caution (ranking));
}

static int
choose_table_width (TareRankingPage *self, int width)
{
  int wanted;

  gtk_widget_measure (GTK_WIDGET (self->table), GTK_ORIENTATION_HORIZONTAL, -1, NULL, &wanted, NULL, NULL);
  wanted += PANE_FRAME;

  /* One that must scroll anyway takes no room from the plots. */
  return wanted > width * MOST_TABLE_SHARE ? width / 2 : MAX (wanted, (int) (width * LEAST_TABLE_SHARE));
}

/* A single line lies above its distributions. Until that changes, the divider is the user's. */
static void
place_divider (TareRankingPage *self)
{
  GtkOrientation orientation =
      self->contest->n_cases > 1 ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL;
  int width = gtk_widget_get_width (GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self))));
  gboolean is_placed;

  g_object_get (self->paned, "position-set", &is_placed, NULL);
  if (is_placed && orientation == gtk_orientable_get_orientation (GTK_ORIENTABLE (self->paned)))
    return;
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self->paned), orientation);
  gtk_paned_set_resize_start_child (self->paned, orientation == GTK_ORIENTATION_HORIZONTAL);

  /* The pane does not shrink below its one line. */
  gtk_paned_set_position (self->paned,
                          orientation == GTK_ORIENTATION_HORIZONTAL ? choose_table_width (self, width) : 0);
}

/* New results leave the line on show where it is. */
static void
show_contest (TareRankingPage *self, guint line)
{
  const TareContest *contest = self->contest =
      &self->ranking->contests[gtk_drop_down_get_selected (self->contests)];
  g_autofree char *answer = tare_contest_describe_answer (contest);
  g_autofree char *title = tare_contest_format_title (contest);
  guint least_height = CLAMP (ROOM_FOR_LANES / contest->n_variants, LEAST_LANE_HEIGHT, LANE_HEIGHT);

  drop_spread (self);
  gtk_label_set_text (self->answer, answer);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->answer), answer);
  show_method (self, title);
  self->is_filling = TRUE;
  tare_drop_down_choose_text (self->by_keys, contest->by);
  tare_drop_down_choose_text (self->over_keys, contest->over);
  self->is_filling = FALSE;

  tare_ranking_table_show (self->table, contest);
  place_divider (self);
  tare_canvas_set_spoken (self->plot, title, answer);
  gtk_widget_set_visible (GTK_WIDGET (self->plot), contest->n_cases > 1);
  gtk_widget_set_vexpand (GTK_WIDGET (self->lanes), contest->n_cases == 1);
  gtk_widget_set_size_request (GTK_WIDGET (self->lanes), -1,
                               (int) (least_height * contest->n_variants + AXIS_HEIGHT));
  if (line >= contest->n_cases)
    line = contest->is_sweep && contest->n_cases <= LINES_IN_SIGHT ? contest->n_cases - 1 : 0;
  show_line (self, line, TARE_NO_CELL);
}

static void
on_contest_chosen (TareRankingPage *self)
{
  if (!self->is_filling && self->ranking != NULL)
    show_contest (self, G_MAXUINT);
}

static void
fill_choosers (TareRankingPage *self, const Job *job)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *shown = g_strdup (tare_drop_down_get_text (self->contests));

  for (guint i = 0; self->ranking != NULL && i < self->ranking->n_contests; i++)
    {
      g_autofree char *title = tare_contest_format_title (&self->ranking->contests[i]);

      g_strv_builder_add (builder, title);
    }

  g_auto (GStrv) titles = g_strv_builder_end (builder);

  self->is_filling = TRUE;
  tare_drop_down_fill (self->contests, titles);
  tare_drop_down_choose_text (self->contests, shown);
  tare_drop_down_fill (self->by_keys, job->keys);
  tare_drop_down_choose_text (self->by_keys, job->by);
  gtk_string_list_splice (tare_drop_down_fill (self->over_keys, job->keys), 0, 0,
                          (const char *[]){ C_ ("key", "Automatic"), NULL });
  tare_drop_down_choose_text (self->over_keys, job->over);
  self->is_filling = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self->contests), g_strv_length (titles) > 1);
  gtk_widget_set_visible (self->key_choosers, job->keys != NULL && g_strv_length (job->keys) > 1);
}

static void
rank (TareWork *work)
{
  Job *job = work->data;
  g_autoptr (GPtrArray) sets = tare_outcome_list_rivals (work->outcome);

  job->keys = sets->len == 1 ? tare_result_set_list_keys (sets->pdata[0]) : NULL;

  /* Keys that were chosen for other results give way. */
  if (job->by != NULL && (job->keys == NULL || !g_strv_contains ((const char *const *) job->keys, job->by)))
    g_clear_pointer (&job->by, g_free);
  if (job->over != NULL
      && (job->keys == NULL || !g_strv_contains ((const char *const *) job->keys, job->over)))
    g_clear_pointer (&job->over, g_free);
  job->ranking = tare_ranking_new (sets, (TareRankKeys){ job->by, job->over }, work->outcome->policy,
                                   work->cancellable, &work->error);
}

static void
drop_ranking (TareRankingPage *self)
{
  drop_spread (self);
  tare_canvas_invalidate (self->plot);
  self->contest = NULL;
  g_clear_pointer (&self->ranking, tare_ranking_unref);
}

static void
show_failure (TareRankingPage *self, const GError *error)
{
  g_autofree char *markup =
      g_markup_escape_text (g_error_matches (error, TARE_ERROR, TARE_ERROR_NO_RESULTS)
                                ? _ ("No two variants were measured under the same conditions.")
                                : error->message,
                            -1);

  adw_status_page_set_description (self->nothing, markup);
  tare_ranking_table_show (self->table, NULL);
  gtk_widget_set_visible (self->provisional, FALSE);
  gtk_label_set_text (self->method, "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->method), NULL);
}

static void
on_ranked (gpointer data, TareWork *work)
{
  TareRankingPage *self = data;
  Job *job = work->data;
  guint line = self->contest != NULL ? self->line : G_MAXUINT;

  drop_ranking (self);
  self->is_stale = FALSE;
  self->ranking = g_steal_pointer (&job->ranking);
  fill_choosers (self, job);
  gtk_widget_set_visible (GTK_WIDGET (self->answer), self->ranking != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->paned), self->ranking != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->nothing), self->ranking == NULL);
  if (self->ranking != NULL)
    show_contest (self, line);
  else
    show_failure (self, work->error);
  if (self->wants_focus && gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_widget_grab_focus (GTK_WIDGET (self->table));
  self->wants_focus = FALSE;
}

static void
refresh (TareRankingPage *self)
{
  self->is_stale = TRUE;
  tare_work_cancel (&self->ranking_work);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || tare_state_get_comparison (self->state) == NULL)
    return;

  Job job = { g_strdup (self->by), g_strdup (self->over) };

  tare_state_run (self->state, (TareWork){ rank, on_ranked, TARE_WORK_ASIDE, &self->ranking_work, self,
                                           .data = g_memdup2 (&job, sizeof job), .free_data = free_job });
}

/* A key serves one purpose, so the other choice gives way. */
static void
on_key_chosen (TareRankingPage *self, GParamSpec *property, GtkDropDown *chooser)
{
  gboolean is_by = chooser == self->by_keys;
  char **key = is_by ? &self->by : &self->over, **other = is_by ? &self->over : &self->by;

  if (self->is_filling)
    return;
  g_free (*key);
  *key =
      is_by || gtk_drop_down_get_selected (chooser) > 0 ? g_strdup (tare_drop_down_get_text (chooser)) : NULL;
  if (g_strcmp0 (*key, *other) == 0)
    g_clear_pointer (other, g_free);
  refresh (self);
}

static void
tare_ranking_page_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (tare_ranking_page_parent_class)->map (widget);
  if (TARE_RANKING_PAGE (widget)->is_stale)
    refresh (TARE_RANKING_PAGE (widget));
}

static gboolean
tare_ranking_page_grab_focus (GtkWidget *widget)
{
  TareRankingPage *self = TARE_RANKING_PAGE (widget);

  self->wants_focus = !gtk_widget_grab_focus (GTK_WIDGET (self->table));
  return !self->wants_focus;
}

static void
tare_ranking_page_dispose (GObject *object)
{
  TareRankingPage *self = TARE_RANKING_PAGE (object);

  if (self->state != NULL)
    drop_ranking (self);
  self->is_filling = TRUE;
  tare_work_cancel (&self->ranking_work);
  g_clear_pointer (&self->by, g_free);
  g_clear_pointer (&self->over, g_free);
  g_clear_object (&self->state);

  G_OBJECT_CLASS (tare_ranking_page_parent_class)->dispose (object);
}

static void
tare_ranking_page_class_init (TareRankingPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tare_ranking_page_dispose;
  widget_class->map = tare_ranking_page_map;
  widget_class->grab_focus = tare_ranking_page_grab_focus;

  g_type_ensure (TARE_TYPE_CANVAS);
  g_type_ensure (TARE_TYPE_RANKING_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/ranking/ranking-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TareRankingPage, answer);
  gtk_widget_class_bind_template_child (widget_class, TareRankingPage, provisional);
  gtk_widget_class_bind_template_child (widget_class, TareRankingPage, method);
  gtk_widget_class_bind_template_child (widget_class, TareRankingPage, contests);
  gtk_widget_class_bind_template_child (widget_class, TareRankingPage, by_keys);
  gtk_widget_class_bind_template_child (widget_class, TareRankingPage, over_keys);
  gtk_widget_class_bind_template_child (widget_class, TareRankingPage, key_choosers);
  gtk_widget_class_bind_template_child (widget_class, TareRankingPage, nothing);
  gtk_widget_class_bind_template_child (widget_class, TareRankingPage, paned);
  gtk_widget_class_bind_template_child (widget_class, TareRankingPage, table);
  gtk_widget_class_bind_template_child (widget_class, TareRankingPage, hint);
  gtk_widget_class_bind_template_child (widget_class, TareRankingPage, plot);
  gtk_widget_class_bind_template_child (widget_class, TareRankingPage, case_title);
  gtk_widget_class_bind_template_child (widget_class, TareRankingPage, lanes);
  gtk_widget_class_bind_template_callback (widget_class, on_cell_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_cell_reached);
  gtk_widget_class_bind_template_callback (widget_class, on_contest_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_key_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_plot_clicked);
}

static void
tare_ranking_page_init (TareRankingPage *self)
{
  self->is_stale = self->is_filling = TRUE;
  self->chosen = TARE_NO_CELL;
  gtk_widget_init_template (GTK_WIDGET (self));
  tare_canvas_set_source (self->plot, lay_out_plot, self);
  tare_canvas_set_source (self->lanes, lay_out_lanes, self);
}

GtkWidget *
tare_ranking_page_new (TareState *state, GtkApplicationWindow *window)
{
  TareRankingPage *self = g_object_new (TARE_TYPE_RANKING_PAGE, NULL);

  self->state = g_object_ref (state);
  g_signal_connect_object (state, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

char *
tare_ranking_page_render (GtkWidget *page, const TareReportOptions *options)
{
  const TareRanking *ranking = TARE_RANKING_PAGE (page)->ranking;

  return ranking != NULL ? tare_report_render_with (tare_render_ranking, ranking, options) : NULL;
}
