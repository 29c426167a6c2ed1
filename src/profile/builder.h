/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "formats/decode/problem.h"
#include "profile/hash-index.h"
#include "profile/profile.h"

/* What a reader fills a profile through. It merges equal functions and stacks, and keeps the limits. */

/* Bytes that need be neither NUL-terminated nor UTF-8. */
typedef struct
{
  const char *start;
  gsize length;
} TareSpelling;

typedef struct
{
  TareProfile *profile;
  const char *file; /* for errors */

  /* The stack in hand. A reader may cut it back by lowering the depth. */
  guint32 *stack;
  gsize depth;

  /*< private >*/
  GCancellable *cancellable;
  TareHashIndex spellings, functions, stacks;
  GString *name, *path;
  guint32 preemption;
  guint64 work;
} TareProfileBuilder;

TareProfileBuilder tare_profile_builder_begin (TareProfileFormat format, const char *file,
                                               GCancellable *cancellable);
void tare_profile_builder_clear (TareProfileBuilder *builder);

/* Returns the index of the function, adding it if it is new. See profile/symbols.h. */
guint32 tare_profile_builder_name (TareProfileBuilder *builder, TareSpelling name, TareSpelling path);

/* Turns around a stack that was pushed leaf first. */
void tare_profile_builder_reverse (TareProfileBuilder *builder);

/* Adds @count to the stack in hand, which stays there. An empty one stands for an unknown function. Fails if
 * the count is none, beyond a limit, or when cancelled; @line may be 0. */
gboolean tare_profile_builder_add (TareProfileBuilder *builder, double count, guint line, GError **error);

/* Says what one count is worth. */
void tare_profile_builder_set_worth (TareProfileBuilder *builder, double worth, const char *unit);

/* The same where the counts so far were amounts of @unit, which are now divided by @worth. */
void tare_profile_builder_divide (TareProfileBuilder *builder, double worth, const char *unit);

static inline void
tare_profile_builder_push (TareProfileBuilder *builder, guint32 function)
{
  if (builder->depth < TARE_MAX_STACK_DEPTH)
    builder->stack[builder->depth] = function;
  builder->depth++;
}

/* @text may be NULL. */
static inline TareSpelling
tare_spelling_of (const char *text)
{
  return text != NULL ? (TareSpelling){ text, strlen (text) } : (TareSpelling){ "", 0 };
}

/* Sets "FILE:LINE: message", leaving out a line of 0, and gives FALSE. */
#define tare_profile_damaged(builder, error, line, ...)                                                      \
  tare_fail_at (error, TARE_ERROR_DAMAGED, (builder)->file, line, __VA_ARGS__)

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TareProfileBuilder, tare_profile_builder_clear)
