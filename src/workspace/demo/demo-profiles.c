/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/demo/demo-profiles.h"

#include <gsl/gsl_randist.h>

#define SEED 2011
#define RUN_NOISE 0.015

#define PATH "Navigation.FindPath;AStar.Search;"
#define SORT "Inventory.SortByRarity;"
#define SAVE "SaveGame.Serialize;"
#define STEP "Physics.StepRigidBodies;"
#define CULL "Rendering.CullScene;"

/* The mean samples of a run, before and after. They follow the changes of the benchmarks. */
static const struct
{
  const char *stack;
  double samples[2];
} stacks[] = {
  { "Navigation.FindPath;AStar.Search", { 130, 130 } },
  { PATH "OpenSet.PopBest;BinaryHeap.SiftDown", { 330, 330 } },
  { PATH "OpenSet.Push;BinaryHeap.SiftUp", { 150, 150 } },
  { PATH "AStar.ExpandNode", { 170, 170 } },
  { PATH "AStar.ExpandNode;NavMesh.GetNeighbors", { 260, 260 } },
  { PATH "AStar.ExpandNode;Heuristic.Estimate;Vector3.Distance", { 120, 120 } },
  { PATH "AStar.ExpandNode;NavMesh.HasLineOfSight", { 90, 520 } },
  { "Navigation.FindPath;Funnel.Smooth", { 140, 140 } },
  { "Navigation.FindPath;Funnel.Smooth;NavMesh.HasLineOfSight", { 210, 210 } },
  { SORT "List.Sort", { 380, 380 } },
  { SORT "List.Sort;Item.CompareRarity", { 320, 405 } },
  { SAVE "JsonWriter.WriteObject", { 40, 40 } },
  { SAVE "JsonWriter.WriteObject;JsonWriter.EscapeString", { 65, 15 } },
  { SAVE "Deflate.Compress", { 55, 55 } },
  { STEP "Broadphase.FindPairs;Bvh.Query", { 240, 240 } },
  { STEP "Narrowphase.Collide;Gjk.Intersect", { 210, 210 } },
  { STEP "Narrowphase.Collide;Vector3.Distance", { 50, 50 } },
  { STEP "Solver.Iterate;Contact.ApplyImpulse", { 300, 300 } },
  { CULL "Bvh.Query", { 110, 110 } },
  { CULL "Bvh.Query;Frustum.Contains", { 160, 160 } },
};

char *
tare_demo_locate_profiles (const char *folder, gboolean is_candidate)
{
  return g_build_filename (folder, "profiles", is_candidate ? "after" : "before", NULL);
}

char *
tare_demo_make_profile (guint pair, gboolean is_candidate)
{
  gsl_rng *random = gsl_rng_alloc (gsl_rng_mt19937);
  GString *text = g_string_new (NULL);

  gsl_rng_set (random, SEED + 2 * pair + is_candidate);

  double pace = 1 + gsl_ran_gaussian (random, RUN_NOISE);

  for (gsize i = 0; i < G_N_ELEMENTS (stacks); i++)
    g_string_append_printf (text, "Main;Benchmarks.Run;%s %u\n", stacks[i].stack,
                            gsl_ran_poisson (random, pace * stacks[i].samples[is_candidate]));
  gsl_rng_free (random);
  return g_string_free (text, FALSE);
}
