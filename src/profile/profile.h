/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/decode/profile-format.h"

/* One run of a profiler: stacks with a count, and what one count is worth. It holds no path, is
 * reference-counted, and never changes once it is handed on. */

/* See docs/limits.md. */
#define TARE_MAX_STACK_DEPTH 65536
#define TARE_MAX_PROFILE_FUNCTIONS 1000000
#define TARE_MAX_PROFILE_STACKS 5000000  /* distinct ones */
#define TARE_MAX_PROFILE_FRAMES 50000000 /* of those */
#define TARE_MAX_PROFILES 1000           /* a side */

#define TARE_UNKNOWN_FUNCTION "[unknown]"
#define TARE_UNIT_SAMPLES "samples"
#define TARE_UNIT_INSTRUCTIONS "instructions"

/* Whose code a function is, as far as its name and path tell. */
typedef enum
{
  TARE_AUTHOR_UNKNOWN,
  TARE_AUTHOR_PROJECT,
  TARE_AUTHOR_OTHERS,
} TareAuthor;

typedef struct
{
  const char *name;  /* valid UTF-8, which may hold anything that is printable or not */
  const char *place; /* its file or object, without the folder; may be empty */
  TareAuthor author;
  gboolean has_namesake; /* in an explanation: only the place tells it from another */
} TareFunction;

typedef struct
{
  guint32 start; /* among the profile's frames */
  guint32 depth; /* at least 1 */
  double count;
} TareStack;

typedef struct
{
  TareProfileFormat format;
  char *unit;   /* of the worth: "ns", "samples", "instructions", or an event such as "cycles" */
  double worth; /* of one count */
  gboolean is_worth_estimated; /* from a clock that lags on a busy machine */
  gboolean may_be_cut;         /* the file lacks the ending that its writer gives it */
  double start;                /* in ns on the profiler's clock; NAN if unknown */
  double duration;             /* in ns of wall time; NAN if unknown */
  double total;                /* of the counts */

  GArray *functions; /* TareFunction */
  GArray *stacks;    /* TareStack, all distinct */
  GArray *frames;    /* guint32: indexes of functions, each stack's root first */

  /*< private >*/
  GStringChunk *strings;
} TareProfile;

/* An empty one, for profile/builder.h. */
TareProfile *tare_profile_new (TareProfileFormat format);
TareProfile *tare_profile_ref (const TareProfile *profile);
void tare_profile_unref (TareProfile *profile);

/* A list that holds a reference to each of its profiles. */
GPtrArray *tare_profile_list_new (void);

/* Returns for each of @functions (TareFunction) whether one of @globs matches its name or its place. */
guint8 *tare_functions_flag_matches (const GArray *functions, const char *const *globs);

/* Makes the functions that match the project's, and no others. */
void tare_profile_choose_own (TareProfile *profile, const char *const *globs);

/* Callgrind counts every instruction, but knows only each function's callers: the frames above those are
 * guessed. */
static inline gboolean
tare_profile_is_counted (const TareProfile *profile)
{
  return profile->format == TARE_PROFILE_CALLGRIND;
}

static inline const guint32 *
tare_profile_get_frames (const TareProfile *profile, const TareStack *stack)
{
  return &g_array_index (profile->frames, guint32, stack->start);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TareProfile, tare_profile_unref)
