/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Valgrind's callgrind format. It gives each function's own cost, and the whole cost of its calls to each
 * other one. So a function's own cost is shared out among its callers as the cost of their calls is. */

#include <glib/gi18n.h>
#include <string.h>

#include "formats/decode/text.h"
#include "profile/readers/readers.h"

#define MOST_GUESSED_FRAMES 64

typedef struct
{
  guint32 caller;
  guint32 callee;
  double cost;
} CallgrindCall;

typedef struct
{
  double own;
  double called; /* the cost of all calls to it */
  const CallgrindCall *chief_call;
} CallgrindCosts;

typedef struct
{
  TareProfileBuilder *builder;
  GArray *names; /* TareSpelling */
  TareHashIndex function_names, object_names;
  GArray *costs; /* CallgrindCosts, of each of the builder's functions */
  GArray *calls;
  TareHashIndex call_index;

  guint n_positions; /* before the costs of a line */
  int column;        /* of instructions among those; -1 until it is known */
  TareSpelling object, called_object;
  guint32 function, callee;
  gboolean is_in_call;
  gboolean awaits_total;
  double sum; /* since the last total */
} Callgrind;

static void
clear_callgrind (Callgrind *file)
{
  g_array_unref (file->names);
  g_array_unref (file->costs);
  g_array_unref (file->calls);
  tare_hash_index_clear (&file->function_names);
  tare_hash_index_clear (&file->object_names);
  tare_hash_index_clear (&file->call_index);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Callgrind, clear_callgrind)

static const char *
skip_blanks (const char *p)
{
  return p + strspn (p, " \t");
}

static const char *
skip_words (const char *p, guint n)
{
  for (p = skip_blanks (p); n > 0 && *p != '\n' && *p != '\0'; n--)
    p = skip_blanks (p + strcspn (p, " \t\n"));
  return p;
}

/* Costs that a line leaves out are 0. */
static gboolean
read_cost (const char *p, const TareLines *line, double *cost)
{
  char *end = NULL;

  *cost = g_ascii_isdigit (*p) ? (double) g_ascii_strtoull (p, &end, p[1] == 'x' ? 16 : 10) : 0;
  return p == line->end || end == line->end || (end != NULL && g_ascii_isspace (*end));
}

/* A name is spelled out, given a number as "(12) name", or called by that number. */
static gboolean
read_name (Callgrind *file, TareHashIndex *numbered, const TareLines *line, TareSpelling *name)
{
  const char *start = skip_blanks (strchr (line->start, '=') + 1), *end = line->end;
  char *close;

  while (end > start && g_ascii_isspace (end[-1]))
    end--;
  *name = (TareSpelling){ start, end - start };
  if (start[0] != '(' || !g_ascii_isdigit (start[1]))
    return TRUE;

  guint32 *index = tare_hash_index_claim (numbered, g_ascii_strtoull (start + 1, &close, 10));

  if (*close != ')')
    return FALSE;
  start = skip_blanks (close + 1);
  if (start < end)
    {
      *name = (TareSpelling){ start, end - start };
      *index = file->names->len;
      g_array_append_val (file->names, *name);
    }
  else if (*index != TARE_NO_INDEX)
    *name = g_array_index (file->names, TareSpelling, *index);
  return *index != TARE_NO_INDEX;
}

static gboolean
read_function (Callgrind *file, const TareLines *line, TareSpelling object, guint32 *function)
{
  TareSpelling name;

  if (!read_name (file, &file->function_names, line, &name))
    return FALSE;
  *function = tare_profile_builder_name (file->builder, name, object);
  g_array_set_size (file->costs, file->builder->profile->functions->len);
  return TRUE;
}

static void
add_call (Callgrind *file, double cost)
{
  CallgrindCall call = { file->function, file->callee };
  guint32 *index = tare_hash_index_claim (&file->call_index, (guint64) call.caller << 32 | call.callee);

  if (*index == TARE_NO_INDEX)
    {
      *index = file->calls->len;
      g_array_append_val (file->calls, call);
    }
  g_array_index (file->calls, CallgrindCall, *index).cost += cost;
  g_array_index (file->costs, CallgrindCosts, call.callee).called += cost;
}

static gboolean
read_costs (Callgrind *file, const TareLines *line)
{
  double cost;

  if (file->column < 0 || file->function == TARE_NO_INDEX
      || !read_cost (skip_words (line->start, file->n_positions + file->column), line, &cost))
    return FALSE;
  if (file->is_in_call)
    {
      if (file->callee != file->function && cost > 0)
        add_call (file, cost);
      file->called_object = file->object;
      file->is_in_call = FALSE;
    }
  else
    {
      g_array_index (file->costs, CallgrindCosts, file->function).own += cost;
      file->sum += cost;
    }
  return TRUE;
}

/* Returns the number of words after the key, or the place of @wanted among them. */
static int
count_words (const TareLines *line, const char *wanted)
{
  int n = 0;

  for (const char *p = skip_blanks (strchr (line->start, ':') + 1); p < line->end; p = skip_words (p, 1), n++)
    if (wanted != NULL && g_str_has_prefix (p, wanted) && strcspn (p, " \t\n") == strlen (wanted))
      return n;
  return wanted != NULL ? -1 : n;
}

static gboolean
read_total (Callgrind *file, const TareLines *line)
{
  double total, sum = file->sum;

  file->sum = 0;
  file->awaits_total = FALSE;
  return file->column >= 0
         && read_cost (skip_words (strchr (line->start, ':') + 1, file->column), line, &total)
         && total == sum;
}

static gboolean
read_line (Callgrind *file, const TareLines *line)
{
  if (line->start == line->end || *line->start == '#')
    return TRUE;
  if (strchr ("0123456789+-*", *line->start) != NULL)
    return read_costs (file, line);
  if (file->is_in_call)
    return FALSE;
  if (tare_lines_has_prefix (line, "fn="))
    return read_function (file, line, file->object, &file->function);
  if (tare_lines_has_prefix (line, "cfn="))
    return read_function (file, line, file->called_object, &file->callee);
  if (tare_lines_has_prefix (line, "jfn="))
    return read_name (file, &file->function_names, line, &(TareSpelling){ NULL });
  if (tare_lines_has_prefix (line, "cob="))
    return read_name (file, &file->object_names, line, &file->called_object);
  if (tare_lines_has_prefix (line, "ob="))
    return read_name (file, &file->object_names, line, &file->object)
           && read_name (file, &file->object_names, line, &file->called_object);
  if (tare_lines_has_prefix (line, "calls="))
    return file->is_in_call = file->callee != TARE_NO_INDEX;
  if (tare_lines_has_prefix (line, "totals:"))
    return read_total (file, line);
  if (tare_lines_has_prefix (line, "positions:"))
    file->n_positions = count_words (line, NULL);
  else if (tare_lines_has_prefix (line, "events:"))
    file->column = count_words (line, "Ir");
  else if (tare_lines_has_prefix (line, "creator: callgrind"))
    file->awaits_total = TRUE;
  return line->start + strcspn (line->start, ":=\n") < line->end;
}

static gboolean
is_on_stack (const TareProfileBuilder *builder, guint32 function)
{
  for (gsize i = 0; i < builder->depth; i++)
    if (builder->stack[i] == function)
      return TRUE;
  return FALSE;
}

/* Above the caller stand the chief caller of that one, and so on. */
static gboolean
add_stack (Callgrind *file, guint32 function, const CallgrindCall *call, double cost, GError **error)
{
  TareProfileBuilder *builder = file->builder;

  builder->depth = 0;
  tare_profile_builder_push (builder, function);
  for (; call != NULL && builder->depth < MOST_GUESSED_FRAMES && !is_on_stack (builder, call->caller);
       call = g_array_index (file->costs, CallgrindCosts, call->caller).chief_call)
    tare_profile_builder_push (builder, call->caller);
  tare_profile_builder_reverse (builder);
  return tare_profile_builder_add (builder, cost, 0, error);
}

static gboolean
add_stacks (Callgrind *file, GError **error)
{
  CallgrindCosts *costs = (CallgrindCosts *) (gpointer) file->costs->data;
  const CallgrindCall *calls = (const CallgrindCall *) (gpointer) file->calls->data;

  for (guint i = 0; i < file->calls->len; i++)
    if (costs[calls[i].callee].chief_call == NULL || calls[i].cost > costs[calls[i].callee].chief_call->cost)
      costs[calls[i].callee].chief_call = &calls[i];
  for (guint i = 0; i < file->calls->len; i++)
    {
      const CallgrindCosts *callee = &costs[calls[i].callee];

      if (!add_stack (file, calls[i].callee, &calls[i], calls[i].cost * (callee->own / callee->called),
                      error))
        return FALSE;
    }
  for (guint i = 0; i < file->costs->len; i++)
    if (costs[i].chief_call == NULL && !add_stack (file, i, NULL, costs[i].own, error))
      return FALSE;
  return TRUE;
}

gboolean
tare_profile_read_callgrind (TareProfileBuilder *builder, const char *text, gsize length, GError **error)
{
  g_auto (Callgrind) file = {
    builder,
    .names = g_array_new (FALSE, FALSE, sizeof (TareSpelling)),
    .costs = g_array_new (FALSE, TRUE, sizeof (CallgrindCosts)),
    .calls = g_array_new (FALSE, FALSE, sizeof (CallgrindCall)),
    .n_positions = 1,
    .column = -1,
    .object = { "" },
    .called_object = { "" },
    .function = TARE_NO_INDEX,
    .callee = TARE_NO_INDEX,
  };

  for (TareLines lines = tare_lines_begin (text, length); tare_lines_next (&lines);)
    if (!read_line (&file, &lines))
      return tare_profile_damaged (
          builder, error, lines.number,
          _ ("This line does not fit the callgrind data before it. The file is damaged or "
             "cut short: write it again."));
    else if (file.column < 0 && tare_lines_has_prefix (&lines, "events:"))
      return tare_fail_at (error, TARE_ERROR_NO_RESULTS, builder->file, lines.number,
                           _ ("Its events do not include instructions (Ir). Give a profile from Valgrind."));
  if (file.awaits_total || file.is_in_call || file.column < 0)
    return tare_profile_damaged (
        builder, error, 0,
        _ ("It ends before its “totals:” line, so it was cut short. Let callgrind finish."));
  tare_profile_builder_set_worth (builder, 1, TARE_UNIT_INSTRUCTIONS);
  return add_stacks (&file, error);
}
