/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/window/side-chooser.h"

#include <glib/gi18n.h>

#include "gui/widgets/choice.h"
#include "gui/window/side-name.h"
#include "store/entry.h"
#include "workspace/remote.h"

/* The Stored Sets dialog has the rest. */
#define MOST_ENTRIES 60

static void
add_builds (GtkBox *box, const TareOutcome *outcome, TareSide side)
{
  const TareSource *source = tare_outcome_get_source (outcome, side);
  const TareResultSet *set = outcome->sets[side];
  g_auto (GStrv) builds = source != NULL ? tare_source_list_builds (source) : NULL;

  if (source != NULL && tare_remote_is_address (source->text))
    tare_choices_append (box, &(TareChoice){ .title = _ ("Other Builds of This Server…"),
                                             .tooltip = _ ("Choose among all the builds that the server has"),
                                             .action = "win.connect" });
  if (builds == NULL || builds[0] == NULL)
    return;

  tare_choices_append_heading (box, _ ("Builds"));
  for (guint i = 0; builds[i] != NULL; i++)
    tare_choices_append (box, &(TareChoice){
                                  .title = builds[i],
                                  .tooltip = _ ("Put this build on this side"),
                                  .action = "win.show-build",
                                  .target = g_variant_new ("(us)", side, builds[i]),
                                  .is_current = set != NULL && outcome->stored_ids[side] == 0
                                                && g_strcmp0 (set->build, builds[i]) == 0,
                              });
}

static void
add_own_source (GtkBox *box, const TareOutcome *outcome, TareSide side)
{
  const TareRequest *request = outcome->request;
  const char *path = request->watched_path;

  if (side == TARE_SIDE_BASELINE
      && (request->texts[side] != NULL || request->builds[side] != NULL || request->is_swapped))
    tare_choices_append (box, &(TareChoice){
                                  .title = _ ("Stored Baseline"),
                                  .subtitle = _ ("Whichever belongs to the candidate’s benchmarks"),
                                  .tooltip = _ ("Go back to comparing with the stored baseline"),
                                  .action = "win.show-source",
                                  .target = g_variant_new ("(u^ay)", side, ""),
                              });
  else if (side == TARE_SIDE_CANDIDATE && path != NULL)
    {
      g_autofree char *name = g_filename_display_basename (path);
      g_autofree char *whole = g_filename_display_name (path);

      tare_choices_append (
          box, &(TareChoice){
                   .title = name,
                   .subtitle = _ ("The latest results, watched for changes"),
                   .tooltip = whole,
                   .action = "win.show-source",
                   .target = g_variant_new ("(u^ay)", side, path),
                   .is_current = !request->is_swapped && tare_request_get_path (request, side) != NULL,
               });
    }
}

static void
add_entries (GtkBox *box, const TareOutcome *outcome, TareSide side)
{
  if (outcome->entries->len > 0)
    tare_choices_append_heading (box, _ ("Stored Results"));

  for (guint i = 0; i < MIN (outcome->entries->len, MOST_ENTRIES); i++)
    {
      const TareEntry *entry = outcome->entries->pdata[i];
      g_autofree char *name = tare_entry_name (entry);
      g_autofree char *details = tare_entry_describe (entry);

      tare_choices_append (box, &(TareChoice){
                                    .title = name,
                                    .subtitle = details,
                                    .tooltip = _ ("Put these results on this side"),
                                    .action = "win.show-stored",
                                    .target = g_variant_new ("(ux)", side, entry->id),
                                    .is_current = entry->id == outcome->stored_ids[side],
                                    .tag = entry->is_baseline ? _ ("Baseline") : NULL,
                                });
    }
  if (outcome->entries->len > MOST_ENTRIES)
    tare_choices_append (box, &(TareChoice){ .title = _ ("Older Results…"),
                                             .tooltip = _ ("Show all stored sets"),
                                             .action = "win.history" });
}

void
tare_side_chooser_fill (GtkBox *box, const TareOutcome *outcome, TareSide side)
{
  tare_choices_clear (box);
  add_own_source (box, outcome, side);
  tare_choices_append (box, &(TareChoice){
                                .title = _ ("Open a File…"),
                                .tooltip = _ ("Put a result file on this side"),
                                .action = side == TARE_SIDE_BASELINE ? "win.open-baseline" : "win.open",
                            });
  tare_choices_append (
      box, &(TareChoice){
               .title = _ ("Open a Folder…"),
               .tooltip = _ ("Put a folder on this side, each file in it being a run"),
               .action = side == TARE_SIDE_BASELINE ? "win.open-baseline-folder" : "win.open-folder",
           });
  add_builds (box, outcome, side);
  add_entries (box, outcome, side);
}
