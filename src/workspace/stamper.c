/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/stamper.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"
#include "model/commit.h"
#include "workspace/source.h"
#include "workspace/working-code.h"

struct TareStamper
{
  const TareWorkspace *workspace;
  const GPtrArray *not_code;
  TareClaims claims;
  char *claimed_commit;
  gboolean reads_code;
  GPtrArray *expected; /* TareRecording */
  GPtrArray *outdated;

  /* Both are read when first needed. */
  gboolean has_sought_checkout;
  TareCheckout *checkout;
  TareWorkingCode *working;
};

/* What to say of one recording. It owns nothing. */
typedef struct
{
  const char *commit;
  const char *branch;
  TareTreeState tree;
  const TareCode *code;
  TareWitness witness;
} Stamp;

static const TareCheckout *
get_checkout (TareStamper *stamper)
{
  if (!stamper->has_sought_checkout)
    stamper->checkout = tare_checkout_open (stamper->workspace->root);
  stamper->has_sought_checkout = TRUE;
  return stamper->checkout;
}

/* There must be a checkout. */
static const TareWorkingCode *
get_working_code (TareStamper *stamper)
{
  if (stamper->working == NULL)
    stamper->working =
        tare_working_code_read (stamper->workspace, stamper->checkout, stamper->not_code, stamper->expected);
  return stamper->working;
}

TareStamper *
tare_stamper_new_for_commit (const TareWorkspace *workspace)
{
  TareStamper *stamper = g_new0 (TareStamper, 1);

  stamper->workspace = workspace;
  stamper->expected = tare_recording_array_new ();
  stamper->outdated = g_ptr_array_new_with_free_func (g_free);
  return stamper;
}

static gboolean
check_claim (const char *text, GError **error)
{
  if (text == NULL
      || (g_utf8_validate (text, -1, NULL)
          && g_regex_match_simple ("\\A *[^\\p{Cc} ]\\P{Cc}*\\z", text, 0, 0)))
    return TRUE;
  g_set_error_literal (error, TARE_ERROR, TARE_ERROR_USAGE,
                       _ ("A commit, a branch or a machine must be named by one line of text."));
  return FALSE;
}

gboolean
tare_claims_check (const TareClaims *claims, GError **error)
{
  return check_claim (claims->commit, error) && check_claim (claims->branch, error)
         && check_claim (claims->machine, error);
}

/* A shallow clone may lack a commit that results were measured at, so an id is taken on trust. */
static gboolean
resolve_claim (TareStamper *stamper, const char *revision, GError **error)
{
  const TareCheckout *checkout = get_checkout (stamper);

  stamper->claimed_commit = checkout != NULL ? tare_checkout_resolve (checkout, revision) : NULL;
  if (stamper->claimed_commit == NULL
      && (checkout == NULL || checkout->commit == NULL
          || g_regex_match_simple ("\\A[0-9a-f]{4,}\\z", revision, G_REGEX_CASELESS, 0)))
    stamper->claimed_commit = g_strdup (revision);
  if (stamper->claimed_commit == NULL)
    g_set_error (error, TARE_ERROR, TARE_ERROR_USAGE,
                 _ ("The repository has no revision “%s”. Give a branch, a tag or the id of a commit."),
                 revision);
  return stamper->claimed_commit != NULL;
}

TareStamper *
tare_stamper_new (const TareWorkspace *workspace, const GPtrArray *not_code, const TareClaims *claims,
                  GError **error)
{
  g_autoptr (TareStamper) stamper = tare_stamper_new_for_commit (workspace);

  stamper->reads_code = TRUE;
  stamper->not_code = not_code;
  if (claims == NULL)
    return g_steal_pointer (&stamper);

  stamper->claims = *claims;
  if (!tare_claims_check (claims, error)
      || (claims->commit != NULL && !resolve_claim (stamper, claims->commit, error)))
    return NULL;
  return g_steal_pointer (&stamper);
}

void
tare_stamper_free (TareStamper *stamper)
{
  g_clear_pointer (&stamper->working, tare_working_code_free);
  g_clear_pointer (&stamper->checkout, tare_checkout_free);
  g_ptr_array_unref (stamper->expected);
  g_ptr_array_unref (stamper->outdated);
  g_free (stamper->claimed_commit);
  g_free (stamper);
}

static void
expect (TareStamper *stamper, const TareResultSet *set)
{
  for (guint i = 0; i < tare_result_set_count_recordings (set); i++)
    g_ptr_array_add (stamper->expected, tare_recording_ref (tare_result_set_get_recording (set, i)));
}

void
tare_stamper_expect_sources (TareStamper *stamper, const GPtrArray *sources)
{
  for (guint i = 0; i < sources->len; i++)
    {
      const TareReading *reading = ((TareSource *) g_ptr_array_index (sources, i))->reading;

      for (guint j = 0; j < reading->sets->len; j++)
        expect (stamper, tare_reading_get_set (reading, j));
    }
}

static gboolean
has_claims (const TareStamper *stamper)
{
  const TareClaims *claims = &stamper->claims;

  return claims->commit != NULL || claims->branch != NULL || claims->machine != NULL || claims->date != 0;
}

/* A harness that says whether there were edits, as pytest-benchmark does, means those to tracked files. */
static gboolean
may_have_measured (const TareRecording *recording, const TareCode *code)
{
  return !tare_recording_is_older (recording, code->changed_at)
         && (recording->tree == TARE_TREE_UNKNOWN
             || (recording->tree == TARE_TREE_DIRTY) == code->has_tracked_edits);
}

/* Completes a @stamp that has the checkout's commit. */
static void
add_code (TareStamper *stamper, const TareRecording *recording, Stamp *stamp)
{
  const TareWorkingCode *working = get_working_code (stamper);

  if (working->code != NULL && may_have_measured (recording, working->code))
    {
      stamp->code = working->code;
      stamp->tree = *working->code->edits != '\0' ? TARE_TREE_DIRTY : TARE_TREE_CLEAN;
    }
  else if (stamp->witness == TARE_WITNESS_CHECKOUT
           && tare_recording_is_older (recording, working->committed_at))
    {
      *stamp = (Stamp){ .witness = TARE_WITNESS_CHECKOUT };
      if (stamper->claimed_commit == NULL && recording->path != NULL)
        g_ptr_array_add (stamper->outdated, g_strdup (recording->path));
    }
}

/* A file may abbreviate its commit, or give only a branch. */
static gboolean
is_checked_out (const TareCheckout *checkout, const Stamp *stamp)
{
  if (stamp->commit == NULL)
    return g_strcmp0 (stamp->branch, checkout->branch) == 0;
  return checkout->commit != NULL && strlen (stamp->commit) >= TARE_LEAST_ID_LENGTH
         && g_ascii_strncasecmp (stamp->commit, checkout->commit, strlen (stamp->commit)) == 0;
}

static Stamp
ask_checkout (TareStamper *stamper, const TareRecording *recording)
{
  Stamp stamp = { recording->commit, recording->branch, recording->tree, .witness = recording->witness };
  const TareCheckout *checkout = recording->results->build == NULL ? get_checkout (stamper) : NULL;

  if (checkout == NULL)
    return stamp;
  if (recording->commit == NULL && recording->branch == NULL)
    stamp = (Stamp){ checkout->commit, checkout->branch, .witness = TARE_WITNESS_CHECKOUT };

  /* An export that knows its tree has been stamped before. */
  if (stamper->reads_code && (stamp.tree == TARE_TREE_UNKNOWN || recording->source != 0)
      && is_checked_out (checkout, &stamp))
    add_code (stamper, recording, &stamp);
  return stamp;
}

static Stamp
choose_stamp (TareStamper *stamper, const TareRecording *recording)
{
  const char *commit = stamper->claimed_commit;
  gboolean is_elsewhere =
      commit != NULL
      && (get_checkout (stamper) == NULL || g_strcmp0 (commit, stamper->checkout->commit) != 0);
  Stamp stamp = is_elsewhere ? (Stamp){ .branch = recording->branch } : ask_checkout (stamper, recording);

  if (commit != NULL)
    {
      stamp.commit = commit;
      stamp.code = stamp.tree == TARE_TREE_CLEAN ? stamp.code : NULL;
      stamp.tree = TARE_TREE_CLEAN;
    }
  if (stamper->claims.branch != NULL)
    stamp.branch = stamper->claims.branch;
  if (has_claims (stamper))
    stamp.witness = TARE_WITNESS_USER;
  return stamp;
}

static void
replace_fact (TareEnvironment *environment, const char *key, const char *value)
{
  tare_environment_set (environment, key, value);
  for (guint i = 0; value == NULL && i < environment->facts->len; i++)
    if (g_str_equal (g_array_index (environment->facts, TareFact, i).key, key))
      g_array_remove_index (environment->facts, i);
}

static TareResultSet *
describe (const TareStamper *stamper, const TareResultSet *set, const Stamp *stamp)
{
  TareResultSet *stamped = tare_result_set_share_series (set);

  replace_fact (stamped->environment, TARE_FACT_BRANCH, stamp->branch);
  replace_fact (stamped->environment, TARE_FACT_COMMIT, stamp->commit);
  if (stamp->tree == TARE_TREE_DIRTY)
    tare_environment_set (stamped->environment, TARE_FACT_UNCOMMITTED, "yes");
  else if (stamp->tree == TARE_TREE_CLEAN
           && tare_environment_get (set->environment, TARE_FACT_UNCOMMITTED) != NULL)
    tare_environment_set (stamped->environment, TARE_FACT_UNCOMMITTED, "no");
  tare_environment_set (stamped->environment, TARE_FACT_MACHINE, stamper->claims.machine);
  if (stamper->claims.date != 0)
    stamped->date = stamper->claims.date;
  return stamped;
}

static TareRecording *
stamp_recording (TareStamper *stamper, const TareRecording *recording)
{
  if (recording->results == NULL || recording->code != NULL)
    return tare_recording_ref (recording);

  Stamp stamp = choose_stamp (stamper, recording);
  g_autoptr (TareResultSet) results = describe (stamper, recording->results, &stamp);
  TareRecording *stamped = tare_recording_derive (recording, results);

  stamped->tree = stamp.tree;
  stamped->witness = stamp.witness;
  stamped->code = stamp.code != NULL ? g_strdup (stamp.code->digest) : NULL;
  stamped->edits = stamp.code != NULL ? g_strdup (stamp.code->edits) : NULL;
  return stamped;
}

static gboolean
has_stored_recordings (const TareResultSet *set)
{
  for (guint i = 0; i < set->recordings->len; i++)
    if (tare_result_set_get_recording (set, i)->results == NULL)
      return TRUE;
  return FALSE;
}

TareResultSet *
tare_stamper_stamp (TareStamper *stamper, const TareResultSet *set)
{
  g_autoptr (GPtrArray) recordings = tare_recording_array_new ();
  Stamp first = { 0 };

  expect (stamper, set);
  if (set->recordings == NULL || (has_claims (stamper) && has_stored_recordings (set)))
    {
      g_autoptr (TareRecording) whole = tare_recording_new (set);

      g_ptr_array_add (recordings, stamp_recording (stamper, whole));
    }
  else
    for (guint i = 0; i < set->recordings->len; i++)
      g_ptr_array_add (recordings, stamp_recording (stamper, tare_result_set_get_recording (set, i)));

  /* As in a merge, the set says what the first recording says that knows. */
  for (guint i = 0; i < recordings->len && first.commit == NULL && first.branch == NULL; i++)
    {
      const TareRecording *recording = g_ptr_array_index (recordings, i);

      first = (Stamp){ recording->commit, recording->branch, recording->tree };
    }

  TareResultSet *stamped = describe (stamper, set, &first);

  stamped->recordings = g_steal_pointer (&recordings);
  return stamped;
}

const GPtrArray *
tare_stamper_get_outdated (const TareStamper *stamper)
{
  return stamper->outdated;
}

GStrv
tare_stamper_list_differences (TareStamper *stamper, const TareRecording *recording,
                               const TareRecording *other)
{
  if (recording->commit == NULL || other->commit == NULL || get_checkout (stamper) == NULL)
    return NULL;
  return tare_code_list_differences (stamper->checkout, get_working_code (stamper)->not_code,
                                     recording->commit, recording->edits, other->commit, other->edits);
}
