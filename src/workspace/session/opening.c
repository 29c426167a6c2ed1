/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/session/opening.h"

#include "store/state.h"
#include "workspace/demo/demo.h"
#include "workspace/session/owner.h"
#include "workspace/unity-project.h"

/* A project to enter, and the sources to open in it in place of those that it was left with. */
typedef struct
{
  const TareLaunch *launch;
  char *start;
  char *texts[TARE_N_SIDES];
  gboolean is_tolerant;
  gboolean seeks_owner; /* of the candidate, for which the start is only a hint */
  gboolean claims;      /* the candidate for the project */
} Entrance;

static void
free_entrance (gpointer data)
{
  Entrance *entrance = data;

  g_free (entrance->start);
  g_free (entrance->texts[TARE_SIDE_BASELINE]);
  g_free (entrance->texts[TARE_SIDE_CANDIDATE]);
  g_free (entrance);
}

static void
set_sources (TareRequest *request, char *const texts[TARE_N_SIDES])
{
  for (TareSide side = 0; side < TARE_N_SIDES; side++)
    if (texts[side] != NULL)
      tare_request_set_source (request, side, texts[side]);
}

static TareWorkspace *
find_workspace (const Entrance *entrance)
{
  const char *store_path = entrance->launch->store_path;

  if (entrance->seeks_owner)
    return tare_owner_find (entrance->texts[TARE_SIDE_CANDIDATE], entrance->start, store_path);

  g_autoptr (TareWorkspace) workspace = tare_owner_open (entrance->start, store_path);
  g_auto (GStrv) recent = NULL;

  if (entrance->start == NULL && entrance->launch->is_from_desktop)
    recent = tare_store_list_recent_projects (workspace->store, 1, NULL);
  return recent != NULL && recent[0] != NULL ? tare_owner_open (recent[0], store_path)
                                             : g_steal_pointer (&workspace);
}

static void
prepare_project (TareWork *work)
{
  const Entrance *entrance = work->data;
  g_autoptr (TareWorkspace) workspace = find_workspace (entrance);
  const TareRequest *shown = work->outcome != NULL ? work->outcome->request : NULL;
  gboolean stays = entrance->texts[TARE_SIDE_CANDIDATE] != NULL && shown != NULL
                   && g_str_equal (shown->workspace->root, workspace->root);
  TareRequest *request =
      stays ? tare_request_copy (shown) : tare_request_new (workspace, entrance->launch->config_path);

  /* Carrying the request out meets the same fault in the store, and reports it. */
  if (!stays)
    tare_request_restore (request, NULL);
  if (entrance->claims)
    tare_store_claim_path (request->workspace->store, entrance->texts[TARE_SIDE_CANDIDATE], NULL);
  set_sources (request, entrance->texts);
  request->is_tolerant = entrance->is_tolerant;
  tare_work_return (work, request, (GDestroyNotify) tare_request_free);
}

static void
prepare_demo (TareWork *work)
{
  g_autofree char *candidate = NULL;
  g_autoptr (TareWorkspace) workspace = tare_demo_open (&candidate, &work->error);
  TareRequest *request;

  if (workspace == NULL)
    return;
  request = tare_request_new (workspace, NULL);
  tare_request_set_source (request, TARE_SIDE_CANDIDATE, candidate);
  tare_work_return (work, request, (GDestroyNotify) tare_request_free);
}

static void
submit_prepared (gpointer state, TareWork *work)
{
  if (work->result != NULL)
    tare_state_submit (state, g_steal_pointer (&work->result));
  else
    tare_state_report_error (state, work->error);
}

static void
enter (TareState *state, const Entrance *entrance)
{
  tare_state_run (state,
                  (TareWork){ prepare_project, submit_prepared, .owner = state,
                              .data = g_memdup2 (entrance, sizeof *entrance), .free_data = free_entrance });
}

static char *
make_absolute (const char *text)
{
  return text != NULL && tare_source_is_path (text) ? g_canonicalize_filename (text, NULL) : g_strdup (text);
}

void
tare_open_sources (TareState *state, const TareLaunch *launch, const char *baseline, const char *candidate)
{
  g_autofree char *baseline_text = make_absolute (baseline);
  g_autofree char *candidate_text = make_absolute (candidate);
  const TareWorkspace *current = tare_state_get_workspace (state);
  gboolean is_settled = tare_state_get_outcome (state) != NULL && !current->is_demo;
  gboolean is_path = candidate_text != NULL && tare_source_is_path (candidate_text);
  gboolean is_from_unity = is_path && tare_unity_is_data_path (candidate_text);
  gboolean seeks_owner = is_from_unity || (is_path && launch->is_from_desktop);
  gboolean has_nothing_to_lose = tare_state_get_comparison (state) == NULL;
  TareRequest *request;

  if (seeks_owner || !is_settled)
    {
      enter (state, &(Entrance){ launch,
                                 is_settled ? g_strdup (current->root) : g_get_current_dir (),
                                 { g_steal_pointer (&baseline_text), g_steal_pointer (&candidate_text) },
                                 has_nothing_to_lose,
                                 seeks_owner,
                                 is_from_unity });
      return;
    }

  request = tare_state_copy_request (state);
  set_sources (request, (char *const[]){ baseline_text, candidate_text });
  request->is_tolerant = has_nothing_to_lose && baseline == NULL;
  tare_state_submit (state, request);
}

void
tare_open_project (TareState *state, const TareLaunch *launch, const char *folder)
{
  enter (state, &(Entrance){ .launch = launch, .start = g_strdup (folder), .is_tolerant = TRUE });
}

void
tare_change_project (TareState *state, const TareLaunch *launch, const char *folder)
{
  g_autoptr (TareRequest) request = tare_state_copy_request (state);

  if (request->watched_path != NULL)
    enter (state, &(Entrance){ launch,
                               g_strdup (folder),
                               { NULL, g_strdup (request->watched_path) },
                               .is_tolerant = TRUE,
                               .claims = TRUE });
}

void
tare_open_demo (TareState *state)
{
  tare_state_run (state, (TareWork){ prepare_demo, submit_prepared, TARE_WORK_ASIDE, .owner = state });
}
