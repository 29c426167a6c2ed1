/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "workspace/config/ini.h"

#include <string.h>

#define SPACE " \t\r\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static gboolean
is_comment_mark (char c)
{
  return c == '#' || c == ';';
}

static gboolean
is_end_or_comment (const char *text)
{
  text += strspn (text, SPACE);
  return *text == '\0' || is_comment_mark (*text);
}

/* Returns where the text from @start ends, leaving out space and any comment. @start must not be the start of
 * the line. */
static const char *
find_end (const char *start)
{
  const char *end = start;

  for (const char *c = start; *c != '\0'; c++)
    {
      if (is_comment_mark (*c) && g_ascii_isspace (c[-1]) && (c[1] == '\0' || g_ascii_isspace (c[1])))
        break;
      if (!g_ascii_isspace (*c))
        end = c + 1;
    }
  return end;
}

/* Settings copied from a web page have no-break spaces where they seem to have plain ones. Each becomes one
 * space, or with @keeps_places as many as it has bytes. */
static char *
fold_spaces (const char *text, gsize length, gboolean keeps_places)
{
  GString *folded = g_string_new_len (text, (gssize) length);

  g_string_replace (folded, "\u00a0", keeps_places ? "  " : " ", 0);
  g_string_replace (folded, "\u202f", keeps_places ? "   " : " ", 0);
  return g_string_free (folded, FALSE);
}

/* A line as it is written, and with plain spaces, in which its parts are looked for. */
typedef struct
{
  const char *written;
  const char *plain;
} Line;

static char *
copy_stripped (const Line *line, const char *start, const char *end)
{
  return g_strstrip (fold_spaces (line->written + (start - line->plain), end - start, FALSE));
}

static TareIniLine
parse_section (const Line *line, const char *bracket)
{
  for (const char *close = strchr (bracket, ']'); close != NULL; close = strchr (close + 1, ']'))
    if (is_end_or_comment (close + 1))
      return (TareIniLine){ TARE_INI_SECTION, copy_stripped (line, bracket + 1, close) };
  return (TareIniLine){ TARE_INI_MALFORMED };
}

static TareIniLine
parse_key (const Line *line, const char *equals)
{
  const char *text = line->plain;
  const char *start = equals + 1 + strspn (equals + 1, " \t");
  const char *close = *start == '"' ? strchr (start + 1, '"') : NULL;
  gboolean is_quoted = close != NULL && is_end_or_comment (close + 1);
  const char *end = is_quoted ? close + 1 : find_end (start);

  return (TareIniLine){
    .kind = TARE_INI_KEY,
    .name = copy_stripped (line, text, equals),
    .value = is_quoted ? g_strndup (line->written + (start + 1 - text), close - start - 1)
                       : copy_stripped (line, start, end),
    .value_start = start - text,
    .value_end = end - text,
  };
}

TareIniLine
tare_ini_line_parse (const char *written)
{
  g_autofree char *text = fold_spaces (written, strlen (written), TRUE);
  const Line line = { written, text };
  const char *start = text + (g_str_has_prefix (text, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0);

  if (is_end_or_comment (start))
    return (TareIniLine){ TARE_INI_BLANK };

  const char *equals = strchr (start, '=');

  start += strspn (start, SPACE);
  if (*start == '[')
    return parse_section (&line, start);
  return equals != NULL && equals > start ? parse_key (&line, equals) : (TareIniLine){ TARE_INI_MALFORMED };
}

void
tare_ini_line_clear (TareIniLine *line)
{
  g_clear_pointer (&line->name, g_free);
  g_clear_pointer (&line->value, g_free);
}

/* Places in a text, as offsets; -1 where there is none. */
typedef struct
{
  gssize first_section; /* before the first section of any name, and the comments that lead up to it */
  gssize section_end;   /* after the last key, or else the header, of the first section of the name */
  gssize line_start;    /* of the last line that sets the key there, and of its value */
  gssize line_end;
  gssize value_start;
  gssize value_end;
} Places;

static gsize
measure_line (const char *text)
{
  gsize length = strcspn (text, "\r\n");

  return length + (g_str_has_prefix (text + length, "\r\n") ? 2 : text[length] != '\0');
}

static Places
find_places (const char *text, const char *section, const char *key)
{
  Places places = { -1, -1, -1, -1, -1, -1 };
  gssize start = g_str_has_prefix (text, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0;
  gssize paragraph = start;
  gboolean is_inside = FALSE, is_first = FALSE;

  for (gssize end; text[start] != '\0'; start = end)
    {
      end = start + measure_line (text + start);

      g_autofree char *content = g_strndup (text + start, end - start);
      g_auto (TareIniLine) line = tare_ini_line_parse (content);

      if (content[strspn (content, SPACE)] == '\0')
        paragraph = end;
      if (line.kind == TARE_INI_SECTION && places.first_section < 0)
        places.first_section = paragraph;
      if (line.kind == TARE_INI_SECTION)
        {
          is_inside = g_ascii_strcasecmp (line.name, section) == 0;
          is_first = is_inside && places.section_end < 0;
        }
      if (is_first && line.kind != TARE_INI_BLANK)
        places.section_end = end;
      if (is_inside && line.kind == TARE_INI_KEY && g_ascii_strcasecmp (line.name, key) == 0)
        {
          places.line_start = start;
          places.line_end = end;
          places.value_start = start + line.value_start;
          places.value_end = start + line.value_end;
        }
    }
  return places;
}

static const char *
find_ending (const char *text)
{
  return strstr (text, "\r\n") != NULL ? "\r\n" : "\n";
}

static void
insert_line (GString *text, gssize place, const char *line, const char *ending)
{
  gboolean lacks_ending =
      place > 0 && strchr ("\r\n", text->str[place - 1]) == NULL && text->str[place] == '\0';
  g_autofree char *addition = g_strconcat (lacks_ending ? ending : "", line, ending, NULL);

  g_string_insert (text, place, addition);
}

char *
tare_ini_set (const char *text, const char *section, const char *key, const char *value)
{
  GString *result = g_string_new (text);
  Places places = find_places (text, section, key);

  if (value == NULL)
    {
      for (; places.line_start >= 0; places = find_places (result->str, section, key))
        g_string_erase (result, places.line_start, places.line_end - places.line_start);
      return g_string_free (result, FALSE);
    }

  const char *ending = find_ending (text);
  g_autofree char *line = g_strdup_printf ("%s = %s", key, value);
  g_autofree char *block =
      g_strdup_printf ("[%s]%s%s%s", section, ending, line, places.first_section >= 0 ? ending : "");

  if (places.line_start >= 0)
    g_string_insert (g_string_erase (result, places.value_start, places.value_end - places.value_start),
                     places.value_start, value);
  else if (places.section_end >= 0)
    insert_line (result, places.section_end, line, ending);
  else /* A new section goes first, since it would override those before it. */
    insert_line (result, places.first_section >= 0 ? places.first_section : (gssize) result->len, block,
                 ending);
  return g_string_free (result, FALSE);
}

gboolean
tare_ini_has_section (const char *text, const char *section)
{
  return find_places (text, section, "").section_end >= 0;
}

char *
tare_ini_get (const char *text, const char *section, const char *key)
{
  Places places = find_places (text, section, key);

  if (places.line_start < 0)
    return NULL;

  g_autofree char *content = g_strndup (text + places.line_start, places.line_end - places.line_start);
  g_auto (TareIniLine) line = tare_ini_line_parse (content);

  return g_steal_pointer (&line.value);
}

char *
tare_ini_append_section (const char *text, const char *section)
{
  GString *result = g_string_new (text);
  const char *ending = find_ending (text);
  gboolean needs_gap =
      *text != '\0' && !g_str_has_suffix (text, "\n\n") && !g_str_has_suffix (text, "\n\r\n");
  g_autofree char *header = g_strdup_printf ("%s[%s]", needs_gap ? ending : "", section);

  insert_line (result, (gssize) result->len, header, ending);
  return g_string_free (result, FALSE);
}

static gboolean
reads_as (const char *written, const char *value)
{
  g_autofree char *content = g_strconcat ("key = ", written, NULL);
  g_auto (TareIniLine) line = tare_ini_line_parse (content);

  return g_strcmp0 (line.value, value) == 0;
}

char *
tare_ini_quote (const char *value)
{
  g_autofree char *quoted = g_strconcat ("\"", value, "\"", NULL);

  if (strpbrk (value, "\r\n") != NULL)
    return NULL;
  if (reads_as (value, value))
    return g_strdup (value);
  return reads_as (quoted, value) ? g_steal_pointer (&quoted) : NULL;
}
