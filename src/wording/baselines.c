/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "wording/baselines.h"

#include <glib/gi18n.h>

#include "base/join.h"
#include "model/commit.h"
#include "model/recording.h"

char *
tare_describe_update (guint n_updated, guint n_kept)
{
  if (n_kept == 0)
    return g_strdup_printf (ngettext ("Updated %u test.", "Updated %u tests.", n_updated), n_updated);
  return g_strdup_printf (ngettext ("Updated %u test, kept %u.", "Updated %u tests, kept %u.", n_updated),
                          n_updated, n_kept);
}

static char *
describe_own_baseline (const TareBaselineOrigin *origin)
{
  g_autoptr (GDateTime) date = g_date_time_new_from_unix_utc (origin->date);
  g_autofree char *day = date != NULL ? g_date_time_format (date, "%Y-%m-%d") : NULL;
  g_autofree char *commit = tare_format_commit (origin->commit);
  g_autofree char *details =
      tare_join (", ", g_str_equal (origin->reference + 1, origin->label) ? NULL : origin->label,
                 origin->branch, commit, day, origin->is_other_machine ? _ ("another machine") : NULL,
                 origin->kinship == TARE_KINSHIP_NONE ? _ ("no ancestor of this commit") : NULL,
                 origin->has_edits ? _ ("uncommitted edits") : NULL);

  if (origin->has_caveats)
    return g_strdup_printf (_ ("Its baseline is %s (%s), which has notes that “tare show” gives."),
                            origin->reference, details);
  /* Translators: a stored set, such as @v1.4, and a list of what is known of it. */
  return g_strdup_printf (_ ("Its baseline is %s (%s)."), origin->reference, details);
}

static char *
describe_other_machine (const TareBaselineOrigin *origin)
{
  if (origin->machine == NULL || tare_machine_is_key (origin->machine))
    return g_strdup (_ ("The baseline is from another machine or set-up, which can look like a change."));
  return g_strdup_printf (_ ("The baseline is from another machine, “%s”, which can look like a change."),
                          origin->machine);
}

static char *
describe_other_branch (const TareBaselineOrigin *origin)
{
  g_autofree char *commit = tare_format_commit (origin->commit);

  if (origin->kinship != TARE_KINSHIP_NONE)
    return g_strdup_printf (_ ("The baseline is from the branch “%s”, and git cannot say whether that is an "
                               "ancestor of this commit."),
                            origin->branch);
  if (origin->branch != NULL)
    return g_strdup_printf (
        _ ("The baseline is from the branch “%s”, at %s, which is no ancestor of this commit."),
        origin->branch, commit);
  return g_strdup_printf (_ ("The baseline is from %s, which is no ancestor of this commit."), commit);
}

char *
tare_note_describe_origin (const TareNote *note)
{
  switch (note->kind)
    {
    case TARE_NOTE_OWN_BASELINE:
      return describe_own_baseline (note->origin);
    case TARE_NOTE_OTHER_MACHINE:
      return describe_other_machine (note->origin);
    case TARE_NOTE_OTHER_BRANCH:
      return describe_other_branch (note->origin);
    case TARE_NOTE_UNCOMMITTED:
      return g_strdup (_ ("The baseline was measured with uncommitted edits."));
    case TARE_NOTE_SAME_CODE:
      return g_strdup (_ ("No source change since the baseline; a rebuild or a setting may still differ."));
    default:
      return NULL;
    }
}
