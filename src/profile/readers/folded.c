/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Folded stacks: on each line, frames from the root that are joined by semicolons, a space and a count. */

#include <glib/gi18n.h>
#include <string.h>

#include "formats/decode/number.h"
#include "formats/decode/text.h"
#include "profile/readers/readers.h"

static gboolean
is_blank (char c)
{
  return c == ' ' || c == '\t';
}

static const char *
trim_end (const char *start, const char *end)
{
  while (end > start && is_blank (end[-1]))
    end--;
  return end;
}

static void
push_frames (TareProfileBuilder *builder, const char *start, const char *end)
{
  builder->depth = 0;
  for (const char *stop; start < end; start = stop + 1)
    {
      stop = memchr (start, ';', end - start);
      stop = stop != NULL ? stop : end;
      tare_profile_builder_push (
          builder,
          tare_profile_builder_name (builder, (TareSpelling){ start, stop - start }, (TareSpelling){ "" }));
    }
}

gboolean
tare_profile_read_folded (TareProfileBuilder *builder, const char *text, gsize length, GError **error)
{
  for (TareLines lines = tare_lines_begin (text, length); tare_lines_next (&lines);)
    {
      const char *end = trim_end (lines.start, lines.end), *number = end;
      double count;

      if (end == lines.start || tare_lines_has_prefix (&lines, "# "))
        continue;
      while (number > lines.start && !is_blank (number[-1]))
        number--;
      if (number == lines.start || tare_number_scan (number, &count) != end)
        return tare_fail_at (
            error,
            builder->profile->frames->len > builder->profile->stacks->len ? TARE_ERROR_DAMAGED
                                                                          : TARE_ERROR_UNRECOGNISED,
            builder->file, lines.number,
            _ ("This folded stack does not end in a count. If the file was cut short, write it "
               "again."));
      push_frames (builder, lines.start, trim_end (lines.start, number));
      if (!tare_profile_builder_add (builder, count, lines.number, error))
        return FALSE;
    }
  builder->profile->may_be_cut = length > 0 && text[length - 1] != '\n';
  return TRUE;
}
