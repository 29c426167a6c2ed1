/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/empty-state.h"

#include <glib/gi18n.h>

#include "gui/widgets/choice.h"
#include "workspace/session/errands.h"
#include "workspace/unity-project.h"

#define MOST_SUGGESTIONS 5

struct _TareEmptyState
{
  AdwBin parent_instance;

  GtkBox *projects;
  GtkBox *unity_results;
  GtkGrid *places;
};

G_DEFINE_FINAL_TYPE (TareEmptyState, tare_empty_state, ADW_TYPE_BIN)

/* Where a harness writes its results, or how it is made to. */
static const char *const places[][2] = {
  { "Unity", "~/.config/unity3d/COMPANY/PRODUCT/PerformanceTestResults.json" },
  { "BenchmarkDotNet", "--exporters fulljson → BenchmarkDotNet.Artifacts/results/" },
  { "Criterion.rs", "cargo bench → target/criterion/" },
  { "Go", "go test -bench=. -count=10 > results.txt" },
  { "Google Benchmark", "--benchmark_repetitions=10 --benchmark_out=results.json" },
  { "hyperfine", "--export-json results.json" },
  { "JMH", "-rf json → jmh-result.json" },
  { "pytest-benchmark", "--benchmark-json=results.json" },
};

static char *
abbreviate_home (const char *path)
{
  g_autoptr (GFile) home = g_file_new_for_path (g_get_home_dir ());
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *within = g_file_get_relative_path (home, file);
  g_autofree char *shown = within != NULL ? g_build_filename ("~", within, NULL) : g_strdup (path);

  return g_filename_display_name (shown);
}

/* @named is the folder that gives the suggestion its name. */
static void
suggest (GtkBox *box, const char *heading, const char *action, const char *path, const char *named)
{
  g_autofree char *title = g_filename_display_basename (named);
  g_autofree char *whole = abbreviate_home (path);

  if (!gtk_widget_get_visible (GTK_WIDGET (box)))
    {
      tare_choices_clear (box);
      tare_choices_append_heading (box, heading);
      gtk_widget_show (GTK_WIDGET (box));
    }
  tare_choices_append (box, &(TareChoice){ title, whole, whole, action, g_variant_new_bytestring (path) });
}

static void
show_projects (gpointer owner, TareWork *work)
{
  TareEmptyState *self = owner;

  gtk_widget_hide (GTK_WIDGET (self->projects));
  for (char **folder = work->result; folder != NULL && *folder != NULL; folder++)
    if (!g_str_equal (*folder, work->workspace->root))
      suggest (self->projects, _ ("Recent Projects"), "win.show-project", *folder, *folder);
}

static void
find_unity_results (TareWork *work)
{
  tare_work_return (work, tare_unity_find_results (), (GDestroyNotify) g_strfreev);
}

static void
show_unity_results (gpointer owner, TareWork *work)
{
  TareEmptyState *self = owner;
  char **paths = work->result;

  gtk_widget_hide (GTK_WIDGET (self->unity_results));
  for (guint i = 0; i < MOST_SUGGESTIONS && paths[i] != NULL; i++)
    {
      g_autofree char *product = g_path_get_dirname (paths[i]);

      suggest (self->unity_results, _ ("Unity Results"), "win.show-path", paths[i], product);
    }
}

void
tare_empty_state_suggest (TareEmptyState *self, const TareWorkspace *workspace)
{
  tare_work_start (
      (TareWork){ tare_errand_list_projects, show_projects, .owner = self, .workspace = workspace });
  tare_work_start ((TareWork){ find_unity_results, show_unity_results, TARE_WORK_ENDLESS, .owner = self });
}

static void
tare_empty_state_class_init (TareEmptyStateClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/app/tare/Tare/window/empty-state.ui");
  gtk_widget_class_bind_template_child (widget_class, TareEmptyState, projects);
  gtk_widget_class_bind_template_child (widget_class, TareEmptyState, unity_results);
  gtk_widget_class_bind_template_child (widget_class, TareEmptyState, places);
}

static void
tare_empty_state_init (TareEmptyState *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (int i = 0; i < (int) G_N_ELEMENTS (places); i++)
    {
      GtkWidget *harness = g_object_new (GTK_TYPE_LABEL, "label", places[i][0], "xalign", 0.f, NULL);
      GtkWidget *place = g_object_new (GTK_TYPE_LABEL, "label", places[i][1], "xalign", 0.f, "selectable",
                                       TRUE, "focusable", FALSE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);

      gtk_widget_add_css_class (harness, "caption");
      gtk_widget_add_css_class (place, "aside");
      gtk_widget_add_css_class (place, "monospace");
      gtk_grid_attach (self->places, harness, 0, i, 1, 1);
      gtk_grid_attach (self->places, place, 1, i, 1, 1);
    }
}
