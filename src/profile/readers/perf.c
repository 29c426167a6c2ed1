/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What `perf script` prints. A sample is a line with its time, period and event, and then either its one
 * frame or, on lines of their own, its frames from the leaf and an empty line. */

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/decode/number.h"
#include "formats/decode/text.h"
#include "profile/readers/readers.h"

typedef struct
{
  TareProfileBuilder *builder;
  char *event;
  double period; /* of the sample in hand; NAN between samples */
  gboolean has_periods;
  double n_samples;
  GArray *inlined; /* TareSpelling: names that wait for the object of the function around them */
} PerfScript;

static void
clear_script (PerfScript *script)
{
  g_free (script->event);
  g_array_unref (script->inlined);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PerfScript, clear_script)

static void
push_inlined (PerfScript *script, TareSpelling object)
{
  for (guint i = 0; i < script->inlined->len; i++)
    tare_profile_builder_push (
        script->builder, tare_profile_builder_name (
                             script->builder, g_array_index (script->inlined, TareSpelling, i), object));
  g_array_set_size (script->inlined, 0);
}

/* Both a name and a path can hold brackets of their own. */
static const char *
find_object (const char *start, const char *end)
{
  int n_open = 0;

  for (const char *p = end - 1; p > start && end[-1] == ')'; p--)
    if ((n_open += (*p == ')') - (*p == '(')) == 0)
      return p[-1] == ' ' ? p : NULL;
  return NULL;
}

/* "  2069 prepare+0x59 (/srv/bench)" */
static gboolean
read_frame (PerfScript *script, const char *start, const char *end)
{
  const char *address = start + strspn (start, " \t");
  const char *symbol = address + strspn (address, "0123456789abcdef");
  const char *open = symbol > address && *symbol == ' ' ? find_object (symbol, end) : NULL;

  if (open == NULL)
    return FALSE;

  const char *offset = memrchr (symbol, '+', open - symbol);
  const char *symbol_end = offset != NULL && g_str_has_prefix (offset, "+0x") ? offset : open - 1;
  TareSpelling name = { symbol + 1, MAX (symbol_end - symbol - 1, 0) };

  g_array_append_val (script->inlined, name);
  if (!g_str_has_prefix (open, "(inlined)"))
    push_inlined (script, (TareSpelling){ open + 1, end - open - 2 });
  return TRUE;
}

static gboolean
end_sample (PerfScript *script, guint line, GError **error)
{
  double period = script->period;

  if (isnan (period))
    return TRUE;
  push_inlined (script, tare_spelling_of (NULL));
  tare_profile_builder_reverse (script->builder);
  script->period = NAN;
  script->n_samples++;
  return tare_profile_builder_add (script->builder, period, line, error);
}

/* "cycles:ppp:" and a hybrid processor's "cpu_atom/cycles/P:" are both cycles. */
static char *
name_event (const char *start)
{
  gsize length = strcspn (start, "/: \n");

  if (start[length] == '/' && g_str_has_prefix (start, "cpu"))
    start += length + 1;
  return g_strndup (start, strcspn (start, "/: \n"));
}

static gboolean
refuse_line (const PerfScript *script, const TareLines *line, GError **error)
{
  return tare_profile_damaged (
      script->builder, error, line->number,
      _ ("This is neither a sample nor a whole frame. If the file was cut short, run "
         "“perf script” again, with its usual fields."));
}

static gboolean
begin_sample (PerfScript *script, const TareLines *line, const char *time, const char *end, GError **error)
{
  TareProfile *profile = script->builder->profile;
  double seconds = NAN;
  const char *p = tare_number_scan (time, &seconds) + 1;

  p += strspn (p, " ");
  script->has_periods = g_ascii_isdigit (*p);
  script->period = 1;
  if (script->has_periods)
    p = tare_number_scan (p, &script->period);
  p += strspn (p, " ");

  g_autofree char *event = name_event (p);

  p += strcspn (p, " \n");
  if (*event == '\0' || p[-1] != ':')
    return refuse_line (script, line, error);
  if (script->event == NULL)
    {
      script->event = g_strdup (event);
      profile->start = seconds * 1e9;
    }
  if (!g_str_equal (event, script->event))
    return tare_fail_at (
        error, TARE_ERROR_AMBIGUOUS, script->builder->file, line->number,
        _ ("It holds samples of both “%s” and “%s”. Record one event, or part them with “perf "
           "script --per-event-dump”."),
        script->event, event);
  profile->duration = seconds * 1e9 - profile->start;
  script->builder->depth = 0;
  if (p >= end)
    return TRUE;
  return read_frame (script, p, end) ? end_sample (script, line->number, error)
                                     : refuse_line (script, line, error);
}

static gboolean
read_line (PerfScript *script, const TareLines *line, GError **error)
{
  const char *end = line->end;

  while (end > line->start && g_ascii_isspace (end[-1]))
    end--;
  if (end == line->start || *line->start == '#')
    return end_sample (script, line->number, error);

  const char *time = *line->start != '\t' ? tare_profile_find_perf_time (line->start, end) : NULL;

  if (time != NULL)
    return end_sample (script, line->number, error) && begin_sample (script, line, time, end, error);
  return (!isnan (script->period) && read_frame (script, line->start, end))
         || refuse_line (script, line, error);
}

gboolean
tare_profile_read_perf (TareProfileBuilder *builder, const char *text, gsize length, GError **error)
{
  g_auto (PerfScript) script = { builder, .period = NAN,
                                 .inlined = g_array_new (FALSE, FALSE, sizeof (TareSpelling)) };

  for (TareLines lines = tare_lines_begin (text, length); tare_lines_next (&lines);)
    if (!read_line (&script, &lines, error))
      return FALSE;
  builder->profile->may_be_cut = !isnan (script.period);
  if (!end_sample (&script, 0, error))
    return FALSE;
  if (script.has_periods)
    tare_profile_builder_divide (builder, builder->profile->total / script.n_samples,
                                 g_str_has_suffix (script.event, "-clock") ? "ns" : script.event);
  return TRUE;
}
