/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "profile/explanation.h"
#include "profile/hash-index.h"

/* The stacks of all runs as one tree, for a flame graph. Narrow frames get their children only when these are
 * asked for, so one thread at a time may use it. A frame is known by its index, which never changes. */

#define TARE_ROOT_FRAME 0

typedef struct
{
  const TareFunction *function; /* NULL for the root */
  guint32 parent;               /* TARE_NO_INDEX for the root */
  guint32 depth;

  /* Means of a run, in the profiles' unit. */
  double total[TARE_N_SIDES];
  double self[TARE_N_SIDES];
  double width; /* takes the larger side of each stack, so that code which is gone stays in view */

  TareFunctionShift shift;    /* the function's, if that happened here */
  TareFunctionShift leads_to; /* that of a frame below, a slower one first */

  /*< private >*/
  guint32 first_stack, end_stack;
  guint32 first_child, n_children;
} TareCallFrame;

typedef struct TareCallTree TareCallTree;

/* Takes a while for large profiles, so call it where the explanation is made. It keeps @explanation alive. */
TareCallTree *tare_call_tree_new (const TareExplanation *explanation);
void tare_call_tree_free (TareCallTree *tree);

const TareExplanation *tare_call_tree_get_explanation (const TareCallTree *tree);
TareCallFrame tare_call_tree_get_frame (const TareCallTree *tree, guint32 frame);

/* Returns how many children @frame has. They have the indexes from @first on, the widest first. */
guint32 tare_call_tree_list_children (TareCallTree *tree, guint32 frame, guint32 *first);

/* Whether the name of @function, which may be NULL, holds @text in any letter case. No name holds "" or NULL.
 */
gboolean tare_function_matches (const TareFunction *function, const char *text);

/* Returns the outermost matching frame of the widest stack that has one, or TARE_NO_INDEX. @total receives
 * the time of all such stacks. */
guint32 tare_call_tree_search (TareCallTree *tree, const char *text, double total[TARE_N_SIDES]);

/* Returns the frame in which @function, one of the explanation's changes, shifted most; if it is steady, its
 * widest. */
guint32 tare_call_tree_locate (TareCallTree *tree, const TareFunction *function);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareCallTree, tare_call_tree_free)
