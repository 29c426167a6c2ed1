/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support/plots.h"

#include <pango/pangocairo.h>
#include <string.h>

static void
set_up (TestPlots *plots, gconstpointer data)
{
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Sans 11");

  *plots = (TestPlots){ { tare_result_set_new (), tare_result_set_new () }, tare_policy_new () };
  plots->style.palette = tare_palette_get (FALSE, FALSE);
  plots->style.text = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  pango_context_set_font_description (plots->style.text, font);
}

static void
tear_down (TestPlots *plots, gconstpointer data)
{
  g_clear_pointer (&plots->comparison, tare_comparison_unref);
  tare_result_set_unref (plots->sets[TARE_SIDE_BASELINE]);
  tare_result_set_unref (plots->sets[TARE_SIDE_CANDIDATE]);
  tare_policy_unref (plots->policy);
  g_object_unref (plots->style.text);
}

void
test_plots_add (const char *path, void (*test) (TestPlots *plots, gconstpointer data))
{
  g_test_add (path, TestPlots, NULL, set_up, test, tear_down);
}

const TareRow *
test_plots_compare (TestPlots *plots, const char *name)
{
  g_autoptr (GError) error = NULL;

  if (plots->comparison == NULL)
    plots->comparison = tare_comparison_new (plots->sets[TARE_SIDE_BASELINE],
                                             plots->sets[TARE_SIDE_CANDIDATE], plots->policy, NULL, &error);
  g_assert_no_error (error);
  return tare_comparison_find_row (plots->comparison, name, "Time");
}

const TareMark *
test_find_mark (const TareScene *scene, const char *words)
{
  for (guint i = 0; i < scene->marks->len; i++)
    {
      const TareMark *mark = &g_array_index (scene->marks, TareMark, i);
      g_autofree char *text = tare_scene_describe_mark (scene, mark, mark->area.x);

      if (strstr (text, words) != NULL)
        return mark;
    }
  return NULL;
}

void
test_assert_tooltip (const TareScene *scene, double x, double y, const char *words)
{
  const TareMark *mark = tare_scene_find_mark (scene, x, y);

  g_assert_nonnull (mark);

  g_autofree char *text = tare_scene_describe_mark (scene, mark, x);

  if (strstr (text, words) == NULL)
    g_error ("Expected “%s” in the tooltip “%s”", words, text);
}
