/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plot/bisection/commit-lanes.h"

#include <glib/gi18n.h>

#include "model/commit.h"
#include "plot/views/parts.h"
#include "wording/bisection.h"

/* In lines of text. */
#define LEGEND_HEIGHT 1.8
#define LANE_HEIGHT 4.8
#define TRACK_HEIGHT 1.6

/* In pixels. Untested commits that would stand closer are not drawn one by one. */
#define LEAST_SPACING 4

typedef struct
{
  TareScene *scene;
  const TareBisection *bisection;
  const TareBisectLine *line;
  TareRect track;
  double spacing;
} Lane;

static TarePen
get_pen (const TareScene *scene, TareCommitState state)
{
  const TarePalette *palette = scene->style.palette;
  double size = scene->line * 0.65;

  switch (state)
    {
    case TARE_COMMIT_GOOD:
      return (TarePen){ palette->better, size };
    case TARE_COMMIT_BAD:
      return (TarePen){ palette->worse, size, .glyph = TARE_GLYPH_DIAMOND };
    case TARE_COMMIT_SKIPPED:
      return (TarePen){ palette->dim, size, .glyph = TARE_GLYPH_CROSS };
    case TARE_COMMIT_UNTESTED:
      return (TarePen){ tare_color_fade (palette->dim, 0.7), 3 };
    default:
      return (TarePen){ palette->text, size, .is_hollow = TRUE };
    }
}

static void
add_legend (TareScene *scene)
{
  static const struct
  {
    TareCommitState state;
    const char *meaning;
  } entries[] = {
    { TARE_COMMIT_GOOD, N_ ("It measured like the good end.") },
    { TARE_COMMIT_BAD, N_ ("It measured like the bad end.") },
    { TARE_COMMIT_SKIPPED, N_ ("It did not build, or gave no result.") },
    { TARE_COMMIT_UNTESTED, N_ ("It has not been measured.") },
  };
  TareLegend legend = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    {
      const char *title = tare_commit_state_get_title (entries[i].state);

      tare_legend_add (&legend, scene, get_pen (scene, entries[i].state), title,
                       g_strjoin ("\n", title, _ (entries[i].meaning), NULL));
    }
}

/* Each commit has a cell of the track, and stands in its middle. */
static double
locate (const Lane *lane, double cell)
{
  return lane->track.x + cell * lane->spacing;
}

static void
add_stretch (const Lane *lane, guint first, guint end, TareColor color, const char *heading)
{
  guint n = end - first;
  TareRect area = { locate (lane, first), lane->track.y, fmax (n * lane->spacing, 2), lane->track.height };
  g_autofree char *count = g_strdup_printf (ngettext ("%'u commit", "%'u commits", n), n);

  if (n == 0)
    return;
  tare_scene_add_box (lane->scene, area, color, 0);
  tare_scene_add_tip (lane->scene, TARE_MARK_BACKDROP, area, g_strjoin ("\n", heading, count, NULL));
}

static void
add_track (const Lane *lane)
{
  const TarePalette *palette = lane->scene->style.palette;
  const TareBisectLine *line = lane->line;

  if (!tare_bisect_line_has_suspects (line))
    {
      add_stretch (lane, 0, line->commits->len, palette->shade, _ ("Not known to hold a change"));
      return;
    }
  add_stretch (lane, 0, line->good + 1, tare_color_fade (palette->better, 0.13), _ ("Before the change"));
  add_stretch (lane, line->bad + 1, line->commits->len, tare_color_fade (palette->worse, 0.13),
               _ ("After the change"));
  add_stretch (lane, line->good + 1, line->bad + 1, tare_color_fade (palette->likely_worse, 0.35),
               _ ("Suspects"));
}

static void
add_commit (const Lane *lane, guint place, TareCommitState state)
{
  TarePen pen = get_pen (lane->scene, state);
  double x = locate (lane, place + 0.5), y = lane->track.y + lane->track.height / 2;

  tare_scene_add_dot (lane->scene, x, y, pen);
  tare_scene_add_tip (lane->scene, TARE_MARK_DOT, tare_rect_around (x, y, pen.width),
                      tare_bisect_line_describe_commit (lane->bisection, lane->line, place));
}

/* Those that were measured lie on top. */
static void
add_commits (const Lane *lane)
{
  for (guint i = 0; lane->spacing >= LEAST_SPACING && i < lane->line->commits->len; i++)
    if (tare_bisect_line_get_commit (lane->line, i)->state == TARE_COMMIT_UNTESTED)
      add_commit (lane, i, TARE_COMMIT_UNTESTED);
  for (guint i = 0; i < lane->line->commits->len; i++)
    if (tare_bisect_line_get_commit (lane->line, i)->state != TARE_COMMIT_UNTESTED)
      add_commit (lane, i, tare_bisect_line_get_commit (lane->line, i)->state);
}

static void
add_name (const Lane *lane, guint place, TareLettering lettering)
{
  g_autofree char *id = tare_format_commit (tare_bisect_line_get_commit (lane->line, place)->id);
  TareRect area = tare_scene_add_text (lane->scene, id, locate (lane, place + lettering.x_align),
                                       lane->track.y + lane->track.height + 3, lettering);

  tare_scene_add_tip (lane->scene, TARE_MARK_REGION, area,
                      tare_bisect_line_describe_commit (lane->bisection, lane->line, place));
}

/* The commit that matters now is named first, so that an end's name gives way to it. */
static void
add_names (const Lane *lane)
{
  const TarePalette *palette = lane->scene->style.palette;
  const TareBisectLine *line = lane->line;

  if (line->outcome == TARE_BISECT_CONFIRMED)
    add_name (lane, line->bad, (TareLettering){ palette->worse, 0.5, .is_bold = TRUE });
  for (guint i = line->good; i <= line->bad; i++)
    {
      TareCommitState state = tare_bisect_line_get_commit (line, i)->state;

      if (state == TARE_COMMIT_BUILDING || state == TARE_COMMIT_MEASURING)
        add_name (lane, i, (TareLettering){ palette->text, 0.5, .is_bold = TRUE });
    }
  add_name (lane, 0, (TareLettering){ palette->dim, 0 });
  add_name (lane, line->commits->len - 1, (TareLettering){ palette->dim, 1 });
}

TareScene *
tare_commit_lanes_lay_out (const TareBisection *bisection, const TarePlotStyle *style, double width,
                           double height)
{
  TareScene *scene = tare_scene_new (style, width, height);
  double margin = scene->line / 3;

  for (guint i = 0; i < bisection->lines->len; i++)
    {
      const TareBisectLine *line = tare_bisection_get_line (bisection, i);
      double top = round ((LEGEND_HEIGHT + i * LANE_HEIGHT) * scene->line);
      TareRect track = { margin, top + scene->line + 4, width - 2 * margin,
                         round (TRACK_HEIGHT * scene->line) };
      const Lane lane = { scene, bisection, line, track, track.width / line->commits->len };
      g_autofree char *title = tare_bisect_line_format_title (line);
      TareRect area =
          tare_scene_add_text (scene, title, margin, top, (TareLettering){ style->palette->text });

      tare_scene_add_tip (scene, TARE_MARK_REGION, area,
                          g_strjoin ("\n", title, _ ("Each is the parent of the one to its right."), NULL));
      add_track (&lane);
      add_commits (&lane);
      add_names (&lane);
    }
  add_legend (scene);
  return scene;
}

double
tare_commit_lanes_count_lines (const TareBisection *bisection)
{
  return LEGEND_HEIGHT + bisection->lines->len * LANE_HEIGHT;
}
