/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "workspace/session/outcome.h"

/* The only way in which a window works off the main thread. See also tare_state_run(). */

typedef enum
{
  TARE_WORK_QUEUED,  /* uses a store, so it runs after all such work that was asked for earlier */
  TARE_WORK_ASIDE,   /* starts at once, and keeps away from stores unless it enters the queue */
  TARE_WORK_ENDLESS, /* likewise, but the application does not wait for it: reading a pipe may never end */
} TareWorkKind;

typedef struct TareWork TareWork;
typedef void (*TareWorkFunc) (TareWork *work);
typedef void (*TareWorkDone) (gpointer owner, TareWork *work);

/* Only `run` is required. */
struct TareWork
{
  TareWorkFunc run;  /* on another thread; may set the error or the result */
  TareWorkDone done; /* then on the main thread, unless it was cancelled; may steal data and result */
  TareWorkKind kind;

  /* Work with a slot can be cancelled, and cancels what was in the slot before. It stands there until just
   * before `done`, and its owner must cancel it on going. Other work keeps its owner, a GObject, alive. */
  TareWork **slot;
  gpointer owner;

  /* What it works on. It takes the data, and keeps references to or copies of the rest. */
  gpointer state; /* the TareState that runs it, for `done` alone */
  const TareWorkspace *workspace;
  const TareOutcome *outcome;
  const char *text;
  gint64 id;
  gpointer data;
  GDestroyNotify free_data;

  /* What comes of it. */
  GCancellable *cancellable; /* NULL without a slot */
  gpointer result;
  GDestroyNotify free_result;
  GError *error;
};

/* Returns at once. All that the work holds is released on the main thread. */
void tare_work_start (TareWork fields);

/* Empties @slot. The work that was there is skipped, or stops when it can. */
void tare_work_cancel (TareWork **slot);

/* Sets the result, which may be NULL. */
void tare_work_return (TareWork *work, gpointer result, GDestroyNotify free_result);
