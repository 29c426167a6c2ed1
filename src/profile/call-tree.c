/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "profile/call-tree.h"

#include <math.h>
#include <string.h>

#include "base/hash.h"

/* Frames of at least this share get their children at once, so that a first drawing finds them ready. */
#define READY_SHARE (1 / 2048.)

/* A frame is marked where this much of a function's shift lies. */
#define MARKED_SHARE 0.05

/* A stack of any number of runs, as the first of them spells it. */
typedef struct
{
  const TareMatchedRun *run;
  const guint32 *frames;
  guint32 depth;
  guint32 charged;
  guint32 key; /* while frames get their children: the next function plus 1, or 0 where it has ended */
  float mark;  /* its part in marking frames, which takes 1; negative for a faster function */
  double mean[TARE_N_SIDES];
} MergedStack;

struct TareCallTree
{
  TareExplanation *explanation;
  GArray *stacks; /* those through one frame lie together */
  GArray *frames;
};

static guint32
get_function (const MergedStack *stack, guint32 at)
{
  return stack->run->functions[stack->frames[at]];
}

static void
merge_run (TareCallTree *tree, const TareMatchedRun *run, TareHashIndex *known)
{
  for (guint i = 0; i < run->profile->stacks->len; i++)
    {
      const TareStack *stack = &g_array_index (run->profile->stacks, TareStack, i);
      MergedStack merged = { run, tare_profile_get_frames (run->profile, stack), stack->depth };
      guint64 hash = stack->depth;

      for (guint32 at = 0; at < stack->depth; at++)
        hash = tare_hash_word (tare_hash_word (hash, 1), get_function (&merged, at));

      guint32 *index = tare_hash_index_claim (known, hash);

      if (*index == TARE_NO_INDEX)
        {
          *index = tree->stacks->len;
          merged.charged =
              tare_matched_run_charge (run, merged.frames, merged.depth, tree->explanation->is_own);
          g_array_append_val (tree->stacks, merged);
        }
      g_array_index (tree->stacks, MergedStack, *index).mean[run->side] += stack->count * run->share;
    }
}

/* How much of @change lies in @stack, without a sign. Under a caller that did not change, a function still
 * varies a little, which counts for nothing. */
static double
find_part (const MergedStack *stack, const TareFunctionChange *change)
{
  double part = (stack->mean[1] - stack->mean[0]) / change->added;

  return part > 0 && (part >= 0.25 || part * change->mean[0] >= stack->mean[0] / 2) ? part : 0;
}

/* Where a shift is spread over very many stacks, its largest parts are marked all the same. */
static void
weigh_marks (TareCallTree *tree)
{
  const TareExplanation *explanation = tree->explanation;
  guint n_functions = explanation->profiles->functions->len + 1;
  g_autofree const TareFunctionChange **shifted = g_new0 (const TareFunctionChange *, n_functions);
  g_autofree double *largest = g_new0 (double, n_functions);

  for (guint i = 0; i < explanation->changes->len; i++)
    if (tare_explanation_get_change (explanation, i)->shift != TARE_FUNCTION_STEADY)
      shifted[tare_explanation_get_change (explanation, i)->index] =
          tare_explanation_get_change (explanation, i);
  for (guint i = 0; i < tree->stacks->len; i++)
    {
      MergedStack *stack = &g_array_index (tree->stacks, MergedStack, i);
      guint32 function = get_function (stack, stack->charged);

      stack->mark = shifted[function] != NULL ? (float) find_part (stack, shifted[function]) : 0;
      largest[function] = fmax (largest[function], stack->mark);
    }
  for (guint i = 0; i < tree->stacks->len; i++)
    {
      MergedStack *stack = &g_array_index (tree->stacks, MergedStack, i);
      guint32 function = get_function (stack, stack->charged);

      if (stack->mark > 0)
        stack->mark /=
            (float) copysign (fmin (MARKED_SHARE, largest[function] / 2), shifted[function]->added);
    }
}

static void
add_frame (TareCallTree *tree, TareCallFrame frame)
{
  double here = 0, slower = 0, faster = 0;

  frame.first_child = TARE_NO_INDEX;
  for (guint32 i = frame.first_stack; i < frame.end_stack; i++)
    {
      const MergedStack *stack = &g_array_index (tree->stacks, MergedStack, i);

      for (TareSide side = 0; side < TARE_N_SIDES; side++)
        {
          frame.total[side] += stack->mean[side];
          frame.self[side] += stack->depth == frame.depth ? stack->mean[side] : 0;
        }
      frame.width += MAX (stack->mean[0], stack->mean[1]);
      if (stack->charged + 1 == frame.depth)
        here += stack->mark;
      else if (stack->charged >= frame.depth)
        *(stack->mark > 0 ? &slower : &faster) += stack->mark;
    }
  if (fabs (here) >= 1)
    frame.shift = here > 0 ? TARE_FUNCTION_SLOWER : TARE_FUNCTION_FASTER;
  if (slower >= 1 || faster <= -1)
    frame.leads_to = slower >= 1 ? TARE_FUNCTION_SLOWER : TARE_FUNCTION_FASTER;
  g_array_append_val (tree->frames, frame);
}

static int
compare_keys (const void *a, const void *b)
{
  const MergedStack *first = a, *second = b;

  return (first->key > second->key) - (first->key < second->key);
}

static int
compare_widths (const void *a, const void *b)
{
  const TareCallFrame *first = a, *second = b;

  if (first->width != second->width)
    return first->width > second->width ? -1 : 1;
  return strcmp (first->function->name, second->function->name);
}

static void
add_children (TareCallTree *tree, guint32 index)
{
  TareCallFrame parent = tare_call_tree_get_frame (tree, index);
  MergedStack *stacks = (MergedStack *) (gpointer) tree->stacks->data;
  guint32 first = tree->frames->len;
  gboolean is_sorted = TRUE;

  for (guint32 i = parent.first_stack; i < parent.end_stack; i++)
    {
      stacks[i].key = stacks[i].depth > parent.depth ? get_function (&stacks[i], parent.depth) + 1 : 0;
      is_sorted = is_sorted && (i == parent.first_stack || stacks[i - 1].key <= stacks[i].key);
    }
  if (!is_sorted)
    qsort (stacks + parent.first_stack, parent.end_stack - parent.first_stack, sizeof *stacks, compare_keys);
  for (guint32 start = parent.first_stack, end = start; start < parent.end_stack; start = end)
    {
      while (end < parent.end_stack && stacks[end].key == stacks[start].key)
        end++;
      if (stacks[start].key > 0)
        add_frame (tree, (TareCallFrame){ &g_array_index (tree->explanation->profiles->functions,
                                                          TareFunction, stacks[start].key - 1),
                                          index, parent.depth + 1, .first_stack = start, .end_stack = end });
    }

  TareCallFrame *frames = &g_array_index (tree->frames, TareCallFrame, 0);

  frames[index].first_child = first;
  frames[index].n_children = tree->frames->len - first;
  qsort (frames + first, frames[index].n_children, sizeof *frames, compare_widths);
}

TareCallTree *
tare_call_tree_new (const TareExplanation *explanation)
{
  TareCallTree *tree = g_new0 (TareCallTree, 1);
  TareHashIndex known = { 0 };

  tree->explanation = tare_explanation_ref (explanation);
  tree->stacks = g_array_new (FALSE, FALSE, sizeof (MergedStack));
  tree->frames = g_array_new (FALSE, FALSE, sizeof (TareCallFrame));
  for (guint i = 0; i < explanation->profiles->n_runs; i++)
    merge_run (tree, &explanation->profiles->runs[i], &known);
  tare_hash_index_clear (&known);
  weigh_marks (tree);
  add_frame (tree, (TareCallFrame){ .parent = TARE_NO_INDEX, .end_stack = tree->stacks->len });

  double least_width = tare_call_tree_get_frame (tree, TARE_ROOT_FRAME).width * READY_SHARE;

  /* Those of a few stacks are quick to make when needed, and may be very deep. */
  for (guint32 i = 0; i < tree->frames->len; i++)
    {
      TareCallFrame frame = tare_call_tree_get_frame (tree, i);

      if (frame.width >= least_width && frame.end_stack - frame.first_stack > 1)
        add_children (tree, i);
    }
  return tree;
}

void
tare_call_tree_free (TareCallTree *tree)
{
  g_array_unref (tree->stacks);
  g_array_unref (tree->frames);
  tare_explanation_unref (tree->explanation);
  g_free (tree);
}

const TareExplanation *
tare_call_tree_get_explanation (const TareCallTree *tree)
{
  return tree->explanation;
}

TareCallFrame
tare_call_tree_get_frame (const TareCallTree *tree, guint32 frame)
{
  return g_array_index (tree->frames, TareCallFrame, frame);
}

guint32
tare_call_tree_list_children (TareCallTree *tree, guint32 frame, guint32 *first)
{
  if (tare_call_tree_get_frame (tree, frame).first_child == TARE_NO_INDEX)
    add_children (tree, frame);
  *first = tare_call_tree_get_frame (tree, frame).first_child;
  return tare_call_tree_get_frame (tree, frame).n_children;
}

gboolean
tare_function_matches (const TareFunction *function, const char *text)
{
  return function != NULL && text != NULL && *text != '\0' && strcasestr (function->name, text) != NULL;
}

static guint32
descend (TareCallTree *tree, MergedStack stack, guint32 depth)
{
  guint32 frame = TARE_ROOT_FRAME;

  for (guint32 at = 0; at < depth; at++)
    {
      const TareFunction *function =
          &g_array_index (tree->explanation->profiles->functions, TareFunction, get_function (&stack, at));

      tare_call_tree_list_children (tree, frame, &frame);
      while (tare_call_tree_get_frame (tree, frame).function != function)
        frame++;
    }
  return frame;
}

guint32
tare_call_tree_search (TareCallTree *tree, const char *text, double total[TARE_N_SIDES])
{
  const GArray *functions = tree->explanation->profiles->functions;
  g_autofree guint8 *matches = g_new0 (guint8, functions->len + 1);
  MergedStack widest = { NULL };
  guint32 depth = 0;

  total[0] = total[1] = 0;
  for (guint i = 0; i < functions->len; i++)
    matches[i] = tare_function_matches (&g_array_index (functions, TareFunction, i), text);
  for (guint i = 0; i < tree->stacks->len; i++)
    {
      const MergedStack *stack = &g_array_index (tree->stacks, MergedStack, i);
      guint32 at = 0;

      while (at < stack->depth && !matches[get_function (stack, at)])
        at++;
      if (at == stack->depth)
        continue;
      total[0] += stack->mean[0];
      total[1] += stack->mean[1];
      if (MAX (stack->mean[0], stack->mean[1]) > MAX (widest.mean[0], widest.mean[1]))
        {
          widest = *stack;
          depth = at + 1;
        }
    }
  return depth > 0 ? descend (tree, widest, depth) : TARE_NO_INDEX;
}

guint32
tare_call_tree_locate (TareCallTree *tree, const TareFunction *function)
{
  const TareFunction *functions = &g_array_index (tree->explanation->profiles->functions, TareFunction, 0);
  const MergedStack *best = NULL;

  for (guint i = 0; i < tree->stacks->len; i++)
    {
      const MergedStack *stack = &g_array_index (tree->stacks, MergedStack, i);

      if (&functions[get_function (stack, stack->charged)] == function
          && (best == NULL || fabsf (stack->mark) > fabsf (best->mark)
              || (best->mark == 0 && stack->mean[0] + stack->mean[1] > best->mean[0] + best->mean[1])))
        best = stack;
    }
  return best != NULL ? descend (tree, *best, best->charged + 1) : TARE_NO_INDEX;
}
