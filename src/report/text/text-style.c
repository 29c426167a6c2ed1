/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/text/text-style.h"

#include <string.h>

#include "base/terminal.h"

#define RESET "\033[0m"

static const char *const sequences[] = {
  [TARE_STYLE_STRONG] = "\033[1m",           [TARE_STYLE_DIM] = "\033[2m",
  [TARE_STYLE_BAD] = "\033[1;31m",           [TARE_STYLE_GOOD] = "\033[1;32m",
  [TARE_STYLE_DOUBTFUL] = "\033[1;33m",      [TARE_STYLE_BASELINE] = "\033[38;5;33m",
  [TARE_STYLE_CANDIDATE] = "\033[38;5;208m",
};

TareStyle
tare_text_style_for_tone (TareTone tone)
{
  static const TareStyle styles[] = {
    [TARE_TONE_PLAIN] = TARE_STYLE_STRONG,   [TARE_TONE_RED] = TARE_STYLE_BAD,
    [TARE_TONE_AMBER] = TARE_STYLE_DOUBTFUL, [TARE_TONE_GREY] = TARE_STYLE_STRONG,
    [TARE_TONE_GREEN] = TARE_STYLE_GOOD,
  };

  return styles[tone];
}

TareStyle
tare_text_style_for_side (TareSide side)
{
  return side == TARE_SIDE_BASELINE ? TARE_STYLE_BASELINE : TARE_STYLE_CANDIDATE;
}

static void
style_range (GString *out, gsize start, gsize end, TareStyle style, const TareReportOptions *options)
{
  if (!options->color || style == TARE_STYLE_PLAIN || start == end)
    return;
  g_string_insert (out, end, RESET);
  g_string_insert (out, start, sequences[style]);
}

void
tare_text_apply_style (GString *out, gsize start, TareStyle style, const TareReportOptions *options)
{
  style_range (out, start, out->len, style, options);
}

void
tare_text_append_titled (GString *out, const char *title, const char *text, TareStyle style,
                         const TareReportOptions *options)
{
  g_autofree char *escaped = tare_terminal_escape (text);
  gsize start = out->len;

  tare_terminal_append_wrapped (out, title, escaped, options->width);
  style_range (out, start, start + strlen (title), style, options);
}

void
tare_text_append_paragraph (GString *out, const char *prefix, const char *text, TareStyle style,
                            const TareReportOptions *options)
{
  gsize start = out->len;

  tare_text_append_titled (out, prefix, text, TARE_STYLE_PLAIN, options);
  style_range (out, start, out->len - 1, style, options);
}

void
tare_text_append_command (GString *out, const char *indent, const char *command)
{
  tare_terminal_append_escaped (g_string_append (out, indent), command, "");
  g_string_append_c (out, '\n');
}

void
tare_text_drop_padding (GString *out)
{
  gsize length = out->len;

  while (length > 0 && out->str[length - 1] == ' ')
    length--;
  g_string_truncate (out, length);
}
