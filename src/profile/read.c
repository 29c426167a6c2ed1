/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "profile/read.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/decode/limits.h"
#include "formats/decode/stream.h"
#include "formats/decode/text-file.h"
#include "profile/readers/readers.h"

/* Since a profile is expected, less is enough than tare_profile_recognise_text() asks for. */
static TareProfileFormat
guess_format (const char *text, gsize length)
{
  TareProfileFormat format = tare_profile_recognise_text (text, length);
  const char *start = text + strspn (text, " \t\n");

  if (format != TARE_PROFILE_NONE)
    return format;
  if (start[0] == '{' && start[1 + strspn (start + 1, " \t\n")] == '"')
    return strstr (start, "\"shared\"") != NULL && strstr (start, "\"profiles\"") != NULL
               ? TARE_PROFILE_SPEEDSCOPE
               : TARE_PROFILE_NONE;
  while (*start == '#')
    start = strchrnul (start, '\n') + strspn (strchrnul (start, '\n'), "\n");
  if (*start == '\0')
    return TARE_PROFILE_NONE;
  return tare_profile_find_perf_time (start, strchrnul (start, '\n')) != NULL ? TARE_PROFILE_PERF
                                                                              : TARE_PROFILE_FOLDED;
}

static TareProfile *
parse (GInputStream *stream, gsize size, const char *file, GCancellable *cancellable, GError **error)
{
  static TareProfileReader *const readers[] = {
    [TARE_PROFILE_FOLDED] = tare_profile_read_folded,
    [TARE_PROFILE_PERF] = tare_profile_read_perf,
    [TARE_PROFILE_PPROF] = tare_profile_read_pprof,
    [TARE_PROFILE_CALLGRIND] = tare_profile_read_callgrind,
    [TARE_PROFILE_V8] = tare_profile_read_v8,
    [TARE_PROFILE_SPEEDSCOPE] = tare_profile_read_speedscope,
  };
  gsize length = 0;
  g_autofree char *text =
      tare_stream_read_profile (stream, size, TARE_MAX_FILE_SIZE, file, &length, cancellable, error);
  gboolean is_pprof = text != NULL && tare_profile_is_pprof (text, length);

  if (!is_pprof && (text = tare_text_from_bytes (text, &length, file, error)) == NULL)
    return NULL;

  TareProfileFormat format = is_pprof ? TARE_PROFILE_PPROF : guess_format (text, length);
  g_auto (TareProfileBuilder) builder = tare_profile_builder_begin (format, file, cancellable);

  if (!is_pprof && text[strspn (text, " \t\n")] == '\0')
    tare_profile_damaged (&builder, error, 0,
                          _ ("The file is empty. Check that the profiler took any samples."));
  else if (format == TARE_PROFILE_NONE)
    g_set_error_literal (error, TARE_ERROR, TARE_ERROR_UNRECOGNISED, "");
  else if (readers[format](&builder, text, length, error))
    return g_steal_pointer (&builder.profile);
  return NULL;
}

/* Takes @problem. The decoders speak of benchmark results, and a stream's errors name no file. */
static TareProfile *
report_problem (TareProfile *profile, GError *problem, const char *file, GError **error)
{
  g_autoptr (GError) owned = problem;

  if (g_error_matches (problem, TARE_ERROR, TARE_ERROR_UNRECOGNISED))
    tare_fail_at (
        error, TARE_ERROR_UNRECOGNISED, file, 0,
        _ ("This is not a profile that Tare knows. Give folded stacks, what “perf script” prints, or a "
           "file of pprof, callgrind, V8 or speedscope. Benchmark results are for “tare compare”."));
  else if (problem != NULL && problem->domain == G_IO_ERROR && problem->code != G_IO_ERROR_CANCELLED)
    tare_fail_at (error, TARE_ERROR_NOT_FOUND, file, 0, _ ("It cannot be read: %s."), problem->message);
  else if (problem != NULL)
    g_propagate_error (error, g_steal_pointer (&owned));
  return profile;
}

TareProfile *
tare_profile_read_file (const char *path, GCancellable *cancellable, GError **error)
{
  GError *problem = NULL;
  gsize size = 0;
  g_autoptr (GInputStream) stream = tare_stream_open (path, &size, &problem);
  TareProfile *profile = stream != NULL ? parse (stream, size, path, cancellable, &problem) : NULL;

  return report_problem (profile, problem, path, error);
}

TareProfile *
tare_profile_read_data (const void *data, gsize size, const char *name, GError **error)
{
  GError *problem = NULL;
  g_autoptr (GInputStream) stream =
      g_memory_input_stream_new_from_data (size > 0 ? data : "", (gssize) size, NULL);
  TareProfile *profile = parse (stream, size, name, NULL, &problem);

  return report_problem (profile, problem, name, error);
}
