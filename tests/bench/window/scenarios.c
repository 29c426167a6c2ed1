/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Runs the real application through one scenario: window-scenarios SCENARIO [SOURCE...] */

#include <math.h>
#include <unistd.h>

#include "frames.h"
#include "gui/app/application.h"
#include "gui/cause/cause-dialog.h"
#include "gui/cause/flame-area.h"
#include "gui/detail/detail-pane.h"
#include "gui/detail/plot-area.h"
#include "gui/trend/trend-page.h"
#include "gui/window/window.h"
#include "plot/view.h"

#define N_FRAMES 120
#define N_RELOADS 500

static const char *candidate_path;

/* Returns the first widget of @type that is on screen. */
static GtkWidget *
find (GtkWidget *widget, GType type)
{
  GtkWidget *found = G_TYPE_CHECK_INSTANCE_TYPE (widget, type) ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_mapped (child))
      found = find (child, type);
  return found;
}

static TareState *
get_state (GtkWidget *window)
{
  return tare_window_get_state (TARE_WINDOW (window));
}

static void
wait_until_idle (GtkWidget *window)
{
  while (tare_state_get_activity (get_state (window)) != NULL)
    g_main_context_iteration (NULL, TRUE);
  if (tare_state_get_error (get_state (window)) != NULL)
    g_error ("%s", tare_state_get_error (get_state (window)));
  bench_wait_for_frame (window);
}

static GtkWidget *
wait_for_plot (GtkWidget *window)
{
  GtkWidget *plot;

  while ((plot = find (window, TARE_TYPE_PLOT_AREA)) == NULL
         || tare_canvas_get_scene (TARE_CANVAS (plot)) == NULL)
    bench_wait_for_frame (window);
  bench_wait_for_frame (window);
  return plot;
}

static void
open_results (GtkWidget *window)
{
  wait_until_idle (window);
  wait_for_plot (window);
  bench_print_clock ("results-shown");
}

/* The list */

static void
scroll (GtkWidget *list, guint index)
{
  const double row_height = 56;
  GtkAdjustment *position = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (list));

  gtk_adjustment_set_value (position, gtk_adjustment_get_value (position) + row_height);
}

static void
turn_page (GtkWidget *list, guint index)
{
  GtkAdjustment *position = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (list));

  gtk_adjustment_set_value (position,
                            gtk_adjustment_get_value (position) + gtk_adjustment_get_page_size (position));
}

/* Types a search letter by letter, and deletes it again. Setting the whole text would empty it in between. */
static void
type_search (GtkWidget *entry, guint index)
{
  static const char search[] = "suite12.fixture5";
  const guint length = sizeof search - 1;
  int end = (int) strlen (gtk_editable_get_text (GTK_EDITABLE (entry)));

  if (index / length % 2 == 0)
    gtk_editable_insert_text (GTK_EDITABLE (entry), search + end, 1, &end);
  else
    gtk_editable_delete_text (GTK_EDITABLE (entry), end - 1, end);
}

/* The worst case: each step replaces every row. */
static void
switch_search (GtkWidget *entry, guint index)
{
  int end = (int) strlen (gtk_editable_get_text (GTK_EDITABLE (entry)));

  if (index % 2 == 0)
    gtk_editable_insert_text (GTK_EDITABLE (entry), &"123456789"[index / 2 % 9], 1, &end);
  else
    gtk_editable_delete_text (GTK_EDITABLE (entry), end - 1, end);
}

static void
select_next (GtkWidget *window, guint index)
{
  gtk_widget_activate_action (window, "win.next-row", NULL);
}

/* Opens and closes the section of unchanged benchmarks, which is the last line while it is closed. */
static void
fold (GtkWidget *list, guint index)
{
  static guint position;

  if (index == 0)
    position = g_list_model_get_n_items (G_LIST_MODEL (gtk_list_view_get_model (GTK_LIST_VIEW (list)))) - 1;
  gtk_widget_activate_action (list, "list.toggle-fold", "u", position);
}

static void
use_list (GtkWidget *window)
{
  open_results (window);
  bench_time_frames ("selecting", window, select_next, N_FRAMES);
  bench_time_frames ("scrolling", find (window, GTK_TYPE_LIST_VIEW), scroll, N_FRAMES);
  bench_time_frames ("paging", find (window, GTK_TYPE_LIST_VIEW), turn_page, N_FRAMES);
  bench_time_frames ("folding", find (window, GTK_TYPE_LIST_VIEW), fold, N_FRAMES);
  bench_time_frames ("filtering", find (window, GTK_TYPE_SEARCH_ENTRY), type_search, N_FRAMES);
  gtk_editable_set_text (GTK_EDITABLE (find (window, GTK_TYPE_SEARCH_ENTRY)), "case");
  bench_time_frames ("filtering anew", find (window, GTK_TYPE_SEARCH_ENTRY), switch_search, N_FRAMES);
}

/* The plot */

/* Does what GTK does when the pointer moves while a tooltip is up. */
static void
hover (GtkWidget *plot, guint index)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (plot);
  static GtkTooltip *tooltip;
  double x = gtk_widget_get_width (plot) * (index + 0.5) / N_FRAMES;
  double y = gtk_widget_get_height (plot) * (0.55 + 0.35 * sin (index));
  gboolean is_shown;

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_MOTION (controller))
        g_signal_emit_by_name (controller, "motion", x, y);
    }
  if (tooltip == NULL)
    tooltip = g_object_new (GTK_TYPE_TOOLTIP, NULL);
  g_signal_emit_by_name (plot, "query-tooltip", (int) x, (int) y, FALSE, tooltip, &is_shown);
}

static void
zoom (GtkWidget *plot, guint index)
{
  const guint depth = 10;

  gtk_widget_activate_action (plot, index / depth % 2 == 0 ? "detail.zoom-in" : "detail.zoom-out", NULL);
}

static void
use_plots (GtkWidget *window)
{
  open_results (window);
  for (TareView view = TARE_VIEW_DISTRIBUTION; view <= TARE_VIEW_RUN_ORDER; view++)
    {
      g_autofree char *hovering = g_strconcat ("hover, ", tare_view_to_id (view), NULL);
      g_autofree char *zooming = g_strconcat ("zoom, ", tare_view_to_id (view), NULL);

      gtk_widget_activate_action (window, "detail.view", "s", tare_view_to_id (view));
      bench_time_frames (hovering, wait_for_plot (window), hover, N_FRAMES);
      bench_time_frames (zooming, wait_for_plot (window), zoom, N_FRAMES);
    }
}

/* The History page */

static void
zoom_trend (GtkWidget *plot, guint index)
{
  const guint depth = 10;

  gtk_widget_activate_action (plot, index / depth % 2 == 0 ? "trend.zoom-in" : "trend.zoom-out", NULL);
}

static void
select_trend (GtkWidget *list, guint index)
{
  gtk_widget_activate_action (list, "list.select-item", "(ubb)", index + 1, FALSE, FALSE);
}

static void
use_history (GtkWidget *window)
{
  GtkWidget *page;

  open_results (window);
  gtk_widget_activate_action (window, "win.ask-for-page", "s", "history");
  while ((page = find (window, TARE_TYPE_TREND_PAGE)) == NULL)
    bench_wait_for_frame (window);
  bench_time_frames ("hovering", wait_for_plot (page), hover, N_FRAMES);
  bench_time_frames ("zooming", wait_for_plot (page), zoom_trend, N_FRAMES);
  bench_time_frames ("selecting", find (page, GTK_TYPE_LIST_VIEW), select_trend, N_FRAMES);
  bench_time_frames ("scrolling", find (page, GTK_TYPE_LIST_VIEW), scroll, N_FRAMES);
}

/* The flame graph */

/* Goes a frame deeper each time, and starts again at a leaf. */
static void
zoom_flame (GtkWidget *area, guint index)
{
  const TareFlame *flame = tare_flame_area_get_flame (TARE_FLAME_AREA (area));
  guint32 child;

  if (tare_call_tree_list_children (flame->tree, flame->zoom, &child) == 0)
    child = TARE_ROOT_FRAME;
  tare_flame_area_zoom (TARE_FLAME_AREA (area), child);
}

/* Shows all of the graph, and so is the worst case. */
static void
move_in_flame (GtkWidget *area, guint index)
{
  guint32 first;

  tare_call_tree_list_children (tare_flame_area_get_flame (TARE_FLAME_AREA (area))->tree, TARE_ROOT_FRAME,
                                &first);
  tare_flame_area_reveal (TARE_FLAME_AREA (area), index % 2 == 0 ? first : TARE_ROOT_FRAME);
}

static void
use_flame (GtkWidget *window)
{
  GListModel *windows = gtk_window_get_toplevels ();
  GtkWidget *area;

  wait_until_idle (window);
  tare_cause_dialog_present_files (GTK_WINDOW (window), get_state (window), "before", "after");

  g_autoptr (GtkWidget) dialog = g_list_model_get_item (windows, g_list_model_get_n_items (windows) - 1);

  while ((area = find (dialog, TARE_TYPE_FLAME_AREA)) == NULL)
    {
      gtk_widget_activate_action (dialog, "cause.view", "b", TRUE);
      bench_wait_for_frame (dialog);
    }
  bench_wait_for_frame (dialog);
  bench_time_frames ("hovering", area, hover, N_FRAMES);
  bench_time_frames ("moving", area, move_in_flame, N_FRAMES);
  gtk_editable_set_text (GTK_EDITABLE (find (dialog, GTK_TYPE_SEARCH_ENTRY)), "function_");
  bench_time_frames ("searching", find (dialog, GTK_TYPE_SEARCH_ENTRY), switch_search, N_FRAMES);
  bench_time_frames ("zooming", area, zoom_flame, N_FRAMES);
}

/* Memory */

static double
read_resident_mb (void)
{
  g_autofree char *statm = NULL;

  if (!g_file_get_contents ("/proc/self/statm", &statm, NULL, NULL))
    return NAN;
  return g_ascii_strtod (strchr (statm, ' '), NULL) * sysconf (_SC_PAGESIZE) / 1e6;
}

/* Gives every timing of the table another last digit, so that the results are new each time. */
static void
write_new_results (char *table)
{
  for (char *unit = table; (unit = strstr (unit + 1, ",ms")) != NULL;)
    unit[-1] = (char) g_random_int_range ('0', '9' + 1);
  if (!g_file_set_contents_full (candidate_path, table, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL))
    g_error ("Could not write %s", candidate_path);
}

static void
reload_often (GtkWidget *window)
{
  g_autofree char *table = NULL;

  open_results (window);
  if (!g_file_get_contents (candidate_path, &table, NULL, NULL))
    g_error ("Could not read %s", candidate_path);

  for (guint i = 0; i < N_RELOADS; i++)
    {
      write_new_results (table);
      gtk_widget_activate_action (window, "win.reload", NULL);
      wait_until_idle (window);
      bench_print ("resident", read_resident_mb ());
    }
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*play) (GtkWidget *window);
  } scenarios[] = {
    { "start", NULL },          { "open", open_results }, { "list", use_list },       { "plot", use_plots },
    { "reload", reload_often }, { "flame", use_flame },   { "history", use_history },
  };
  g_autoptr (GtkApplication) application = GTK_APPLICATION (tare_application_new ());

  candidate_path = argv[argc - 1];
  for (gsize i = 0; i < G_N_ELEMENTS (scenarios) && argc > 1; i++)
    if (g_str_equal (argv[1], scenarios[i].name))
      return bench_run (application, scenarios[i].play, argc - 1, argv + 1);

  g_printerr ("Usage: %s start|open|list|plot|history|flame|reload [SOURCE...]\n", argv[0]);
  return EXIT_FAILURE;
}
