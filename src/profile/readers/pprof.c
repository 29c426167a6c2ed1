/* SPDX-License-Identifier: GPL-3.0-or-later */

/* pprof's profile.proto. Its parts refer to each other by id and come in any order, so they are listed first.
 */

#include <glib/gi18n.h>
#include <string.h>

#include "formats/decode/protobuf.h"
#include "profile/readers/readers.h"

#define MOST_PARTS 10000000
#define N_NUMBERS 6

enum
{
  PPROF_SAMPLE_TYPE = 1,
  PPROF_SAMPLE,
  PPROF_MAPPING,
  PPROF_LOCATION,
  PPROF_FUNCTION,
  PPROF_STRING,
  PPROF_TIME = 9,
  PPROF_DURATION,
  PPROF_PERIOD_TYPE,
  PPROF_PERIOD,
};

/* The fields of those parts. */
enum
{
  FIELD_ID = 1,
  TYPE_NAME = 1,
  TYPE_UNIT = 2,
  SAMPLE_LOCATIONS = 1,
  SAMPLE_VALUES = 2,
  MAPPING_FILE = 5,
  LOCATION_MAPPING = 2,
  LOCATION_LINES = 4,
  LINE_FUNCTION = 1,
  FUNCTION_NAME = 2,
  FUNCTION_FILE = 4,
};

typedef struct
{
  TareProfileBuilder *builder;
  GArray *parts[PPROF_STRING + 1]; /* TareWire, by field; the samples are not listed */
  TareWire period_type;
  double period;
  TareHashIndex functions; /* by id, the builder's */
  TareHashIndex mappings;  /* by id, the builder's unknown function in each */
  TareHashIndex locations; /* by id, where each starts in the next */
  GArray *frames; /* of each location, the builder's functions from the leaf and then TARE_NO_INDEX */
  gboolean is_damaged;
} Pprof;

typedef struct
{
  guint64 of[N_NUMBERS];
} PprofNumbers;

static void
clear_pprof (Pprof *pprof)
{
  for (gsize i = 0; i < G_N_ELEMENTS (pprof->parts); i++)
    g_array_unref (pprof->parts[i]);
  tare_hash_index_clear (&pprof->functions);
  tare_hash_index_clear (&pprof->mappings);
  tare_hash_index_clear (&pprof->locations);
  g_array_unref (pprof->frames);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pprof, clear_pprof)

static PprofNumbers
read_numbers (Pprof *pprof, TareWire message)
{
  PprofNumbers numbers = { { 0 } };

  for (TareWireField field; tare_wire_read_field (&message, &field);)
    if (field.number < N_NUMBERS)
      numbers.of[field.number] = field.value;
  pprof->is_damaged |= message.is_damaged;
  return numbers;
}

static PprofNumbers
read_part (Pprof *pprof, guint kind, guint index)
{
  return read_numbers (pprof, g_array_index (pprof->parts[kind], TareWire, index));
}

static TareSpelling
get_string (Pprof *pprof, guint64 index)
{
  if (index >= pprof->parts[PPROF_STRING]->len)
    {
      pprof->is_damaged = TRUE;
      return tare_spelling_of (NULL);
    }

  TareWire string = g_array_index (pprof->parts[PPROF_STRING], TareWire, index);

  return (TareSpelling){ (const char *) string.next, string.end - string.next };
}

static char *
copy_string (Pprof *pprof, guint64 index)
{
  TareSpelling string = get_string (pprof, index);

  return g_strndup (string.start, MIN (string.length, PATH_MAX));
}

static gboolean
list_parts (Pprof *pprof, TareWire wire, GError **error)
{
  guint n_parts = 0;

  for (TareWireField field; tare_wire_read_field (&wire, &field);)
    if (field.number <= PPROF_STRING && field.number != PPROF_SAMPLE)
      {
        if (++n_parts > MOST_PARTS)
          return tare_fail_at (error, TARE_ERROR_LIMIT, pprof->builder->file, 0,
                               _ ("It holds more than the limit of %d locations, functions and strings."),
                               MOST_PARTS);
        pprof->is_damaged |= !field.has_content;
        if (field.has_content)
          g_array_append_val (pprof->parts[field.number], field.content);
      }
    else if (field.number == PPROF_TIME && field.value > 0)
      pprof->builder->profile->start = (double) field.value;
    else if (field.number == PPROF_DURATION && field.value > 0)
      pprof->builder->profile->duration = (double) field.value;
    else if (field.number == PPROF_PERIOD_TYPE)
      pprof->period_type = field.content;
    else if (field.number == PPROF_PERIOD)
      pprof->period = (double) field.value;
  pprof->is_damaged |= wire.is_damaged;
  return TRUE;
}

/* Returns the folder of Go's own sources, which is empty after -trimpath, or NULL for another language. */
static char *
find_go_root (Pprof *pprof)
{
  for (guint i = 0; i < pprof->parts[PPROF_FUNCTION]->len; i++)
    {
      PprofNumbers function = read_part (pprof, PPROF_FUNCTION, i);
      g_autofree char *name = copy_string (pprof, function.of[FUNCTION_NAME]);
      g_autofree char *file = copy_string (pprof, function.of[FUNCTION_FILE]);
      const char *package = g_str_has_prefix (name, "runtime.") ? "runtime/" : "testing/";
      const char *folder = g_strrstr (file, package);

      if (folder != NULL && strncmp (name, package, strlen (package) - 1) == 0
          && g_str_has_suffix (file, ".go"))
        return g_strndup (file, folder - file);
    }
  return NULL;
}

/* Go's own packages have no dot in their first folder, and a dependency has its version in its path. */
static void
settle_go_author (TareFunction *function, const char *file, const char *root)
{
  if (*root != '\0' && g_str_has_prefix (file, root))
    function->author = TARE_AUTHOR_OTHERS;
  else if (*root == '\0' && function->author == TARE_AUTHOR_UNKNOWN)
    function->author = (file[strcspn (file, "./")] == '.' || g_str_has_prefix (function->name, "main."))
                               && strchr (file, '@') == NULL
                           ? TARE_AUTHOR_PROJECT
                           : TARE_AUTHOR_OTHERS;
}

static void
name_functions (Pprof *pprof)
{
  TareProfileBuilder *builder = pprof->builder;
  g_autofree char *go_root = find_go_root (pprof);

  for (guint i = 0; i < pprof->parts[PPROF_FUNCTION]->len; i++)
    {
      PprofNumbers function = read_part (pprof, PPROF_FUNCTION, i);
      g_autofree char *file = copy_string (pprof, function.of[FUNCTION_FILE]);
      guint32 index = tare_profile_builder_name (builder, get_string (pprof, function.of[FUNCTION_NAME]),
                                                 tare_spelling_of (file));

      *tare_hash_index_claim (&pprof->functions, function.of[FIELD_ID]) = index;
      if (go_root != NULL)
        settle_go_author (&g_array_index (builder->profile->functions, TareFunction, index), file, go_root);
    }
  *tare_hash_index_claim (&pprof->mappings, 0) =
      tare_profile_builder_name (builder, tare_spelling_of (NULL), tare_spelling_of (NULL));
  for (guint i = 0; i < pprof->parts[PPROF_MAPPING]->len; i++)
    {
      PprofNumbers mapping = read_part (pprof, PPROF_MAPPING, i);

      *tare_hash_index_claim (&pprof->mappings, mapping.of[FIELD_ID]) = tare_profile_builder_name (
          builder, tare_spelling_of (NULL), get_string (pprof, mapping.of[MAPPING_FILE]));
    }
}

static void
append_frame (Pprof *pprof, const TareHashIndex *index, guint64 id)
{
  guint32 function = tare_hash_index_find (index, id);

  pprof->is_damaged |= function == TARE_NO_INDEX;
  g_array_append_val (pprof->frames, function);
}

static void
resolve_locations (Pprof *pprof)
{
  for (guint i = 0; i < pprof->parts[PPROF_LOCATION]->len; i++)
    {
      TareWire wire = g_array_index (pprof->parts[PPROF_LOCATION], TareWire, i);
      PprofNumbers location = read_numbers (pprof, wire);
      guint32 start = pprof->frames->len, end_mark = TARE_NO_INDEX;

      for (TareWireField field; tare_wire_read_field (&wire, &field);)
        if (field.number == LOCATION_LINES)
          append_frame (pprof, &pprof->functions, read_numbers (pprof, field.content).of[LINE_FUNCTION]);
      if (pprof->frames->len == start)
        append_frame (pprof, &pprof->mappings, location.of[LOCATION_MAPPING]);
      g_array_append_val (pprof->frames, end_mark);
      *tare_hash_index_claim (&pprof->locations, location.of[FIELD_ID]) = start;
    }
}

static void
push_location (Pprof *pprof, guint64 id)
{
  guint32 start = tare_hash_index_find (&pprof->locations, id);

  if (start == TARE_NO_INDEX)
    pprof->is_damaged = TRUE;
  else
    for (const guint32 *frame = &g_array_index (pprof->frames, guint32, start);
         *frame != TARE_NO_INDEX && pprof->builder->depth <= TARE_MAX_STACK_DEPTH; frame++)
      tare_profile_builder_push (pprof->builder, *frame);
}

/* Numbers come packed or one to a field, even within one file. */
static gboolean
read_sample (Pprof *pprof, TareWire sample, guint column, double factor, GError **error)
{
  guint n_values = 0;
  double value = 0;

  pprof->builder->depth = 0;
  for (TareWireField field; tare_wire_read_field (&sample, &field);)
    {
      if (field.number > SAMPLE_VALUES)
        continue;
      for (gboolean is_single = !field.has_content;
           is_single || tare_wire_read_varint (&field.content, &field.value); is_single = FALSE)
        if (field.number == SAMPLE_LOCATIONS)
          push_location (pprof, field.value);
        else if (n_values++ == column)
          value = (double) (gint64) field.value;
      pprof->is_damaged |= field.content.is_damaged;
    }
  pprof->is_damaged |= sample.is_damaged || n_values != pprof->parts[PPROF_SAMPLE_TYPE]->len;
  tare_profile_builder_reverse (pprof->builder);
  return tare_profile_builder_add (pprof->builder, value * factor, 0, error);
}

static double
find_nanoseconds (Pprof *pprof, PprofNumbers type)
{
  g_autofree char *unit = copy_string (pprof, type.of[TYPE_UNIT]);

  return tare_profile_find_nanoseconds (unit);
}

/* Time is taken where there is any, and else the count of samples. @factor is 0 for counts. */
static gboolean
choose_column (Pprof *pprof, guint *column, double *factor, GError **error)
{
  g_autofree char *name = NULL;

  for (guint i = 0; i < pprof->parts[PPROF_SAMPLE_TYPE]->len; i++)
    {
      PprofNumbers type = read_part (pprof, PPROF_SAMPLE_TYPE, i);
      double nanoseconds = find_nanoseconds (pprof, type);

      g_free (name);
      name = copy_string (pprof, type.of[TYPE_NAME]);
      if (nanoseconds > 0 || (g_str_has_prefix (name, "sample") && *column == TARE_NO_INDEX))
        {
          *column = i;
          *factor = nanoseconds;
        }
    }
  pprof->is_damaged |= name == NULL;
  return *column != TARE_NO_INDEX || pprof->is_damaged
         || tare_fail_at (error, TARE_ERROR_NO_RESULTS, pprof->builder->file, 0,
                          _ ("This profile measures “%s”, not time. Give a CPU profile."), name);
}

gboolean
tare_profile_read_pprof (TareProfileBuilder *builder, const char *text, gsize length, GError **error)
{
  g_auto (Pprof) pprof = { builder, .frames = g_array_new (FALSE, FALSE, sizeof (guint32)) };
  TareWire wire = { (const guint8 *) text, (const guint8 *) text + length };
  guint column = TARE_NO_INDEX;
  double factor = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (pprof.parts); i++)
    pprof.parts[i] = g_array_new (FALSE, FALSE, sizeof (TareWire));
  if (!list_parts (&pprof, wire, error) || !choose_column (&pprof, &column, &factor, error))
    return FALSE;
  name_functions (&pprof);
  resolve_locations (&pprof);
  for (TareWireField field; !pprof.is_damaged && tare_wire_read_field (&wire, &field);)
    if (field.number == PPROF_SAMPLE && !read_sample (&pprof, field.content, column, MAX (factor, 1), error))
      return FALSE;

  double period = pprof.period * find_nanoseconds (&pprof, read_numbers (&pprof, pprof.period_type));

  if (pprof.is_damaged)
    return tare_profile_damaged (builder, error, 0,
                                 _ ("The pprof data is damaged or cut short. Copy or write the file again."));
  if (factor > 0)
    tare_profile_builder_divide (builder, period > 0 ? period : TARE_USUAL_PERIOD, "ns");
  else
    tare_profile_builder_set_worth (builder, period, "ns");
  return TRUE;
}
