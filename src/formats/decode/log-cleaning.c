/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/log-cleaning.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define ESCAPE '\x1b'

/* Returns where the terminal escape sequence at @text ends. None reaches past its line. */
static const char *
skip_escape (const char *text)
{
  const char *p = text + 1;

  if (*p == ']')
    {
      p += strcspn (p, "\a\x1b\r\n");
      return p + (*p == '\a');
    }

  char last_parameter = *p == '[' ? '?' : '/';

  for (p += *p == '['; *p >= ' ' && *p <= last_parameter;)
    p++;
  return p + (*p > last_parameter && *p <= '~');
}

gsize
tare_log_clean (char *text, gsize length)
{
  if (strcspn (text, "\r\x1b\xef\x1a") == length)
    return length;

  const char *end = text + length;
  char *out = text;

  for (const char *p = text; p < end;)
    if (*p == ESCAPE)
      p = skip_escape (p);
    else if (*p == '\r')
      {
        p += 1 + (p[1] == '\n');
        *out++ = '\n';
      }
    /* Joining files leaves their marks at the start of lines. */
    else if ((out == text || out[-1] == '\n') && strncmp (p, BYTE_ORDER_MARK, 3) == 0)
      p += 3;
    /* Fixed-width exports pad with NUL, and DOS ends a file with Ctrl+Z. */
    else if (*p == '\0' || *p == '\x1a')
      {
        p++;
        *out++ = ' ';
      }
    else
      *out++ = *p++;
  *out = '\0';
  return out - text;
}
