/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "report/report.h"
#include "wording/certainty.h"

typedef enum
{
  TARE_STYLE_PLAIN,
  TARE_STYLE_STRONG,
  TARE_STYLE_DIM,
  TARE_STYLE_BAD,
  TARE_STYLE_GOOD,
  TARE_STYLE_DOUBTFUL,
  TARE_STYLE_BASELINE,
  TARE_STYLE_CANDIDATE,
} TareStyle;

TareStyle tare_text_style_for_tone (TareTone tone);
TareStyle tare_text_style_for_side (TareSide side);

/* Gives @style to what @out holds from offset @start, if @options want colour. */
void tare_text_apply_style (GString *out, gsize start, TareStyle style, const TareReportOptions *options);

/* Escapes @text and wraps it to the width, hanging from @prefix. */
void tare_text_append_paragraph (GString *out, const char *prefix, const char *text, TareStyle style,
                                 const TareReportOptions *options);

/* Likewise, but @style goes to @title alone. */
void tare_text_append_titled (GString *out, const char *title, const char *text, TareStyle style,
                              const TareReportOptions *options);

/* Escapes @command, but never wraps it, so that it can be pasted. */
void tare_text_append_command (GString *out, const char *indent, const char *command);

/* Drops the spaces that @out ends with. */
void tare_text_drop_padding (GString *out);
