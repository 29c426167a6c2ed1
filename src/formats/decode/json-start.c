/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/json-start.h"

#include <string.h>

#include "formats/decode/limits.h"
#include "formats/decode/number.h"

#define SPACE " \t\n"

gboolean
tare_json_starts_document (const char *p)
{
  if (*p != '[' && *p != '{')
    return FALSE;

  const char *inside = p + strspn (p, "[ \t\n");

  if (*inside == '{')
    inside += 1 + strspn (inside + 1, " \t\n");
  else if (inside - p > 1 && memchr (p + 1, '[', inside - p - 1) != NULL)
    return g_ascii_isdigit (*inside) || *inside == '\0' || inside - p > TARE_MAX_DEPTH;
  else
    return *inside == '\0';
  return *inside == '"' || *inside == '}' || *inside == '/' || *inside == '\0';
}

gboolean
tare_json_starts_numbers (const char *text)
{
  if (*text != '[')
    return FALSE;

  const char *first = text + 1 + strspn (text + 1, SPACE);
  double number;
  const char *p =
      g_str_has_prefix (first, "null") ? first + strlen ("null") : tare_number_scan (first, &number);

  if (*first == '"' && (p = strchr (first + 1, '"')) != NULL)
    p = g_ascii_isdigit (first[1]) ? p + 1 : NULL;
  if (p == NULL)
    return FALSE;
  p += strspn (p, SPACE);
  return *p == ',' || *p == '\0' || (*p == ']' && p[1 + strspn (p + 1, SPACE)] == '\0');
}

static gboolean
follows_fence (const char *text, const char *line)
{
  const char *above = line - 1;

  while (above > text && above[-1] != '\n')
    above--;
  return g_str_has_prefix (above, "```");
}

gboolean
tare_json_is_output (const char *text, const char *start)
{
  if (start == text + strspn (text, SPACE))
    return TRUE;
  if (strchr ("\n}]", start[-1]) == NULL || (start[-1] == '\n' && follows_fence (text, start)))
    return FALSE;

  const char *key = start + strspn (start, "[{" SPACE);
  const char *end = *key == '"' ? strchrnul (key + 1, '"') : key;

  return *end == '\0' || (*key == '"' && (end[1 + strspn (end + 1, SPACE)] == ':' || end[1] == '\0'));
}
