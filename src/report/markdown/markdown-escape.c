/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "report/markdown/markdown-escape.h"

#include <string.h>

#include "base/terminal.h"

#define MAX_CHARACTERS 2000

static GString *
clean (const char *text)
{
  GString *cleaned = g_string_new (NULL);

  tare_terminal_append_escaped (cleaned, text, "\n\t\r");
  if (strchr (text, '\r') != NULL)
    {
      g_string_replace (cleaned, "\r\n", "\n", 0);
      g_string_replace (cleaned, "\r", "\\r", 0);
    }
  if (cleaned->len > MAX_CHARACTERS && g_utf8_strlen (cleaned->str, -1) > MAX_CHARACTERS)
    {
      g_string_truncate (cleaned, g_utf8_offset_to_pointer (cleaned->str, MAX_CHARACTERS) - cleaned->str);
      g_string_append (cleaned, "…");
    }
  return cleaned;
}

void
tare_markdown_append_code (GString *out, const char *text)
{
  g_autoptr (GString) cleaned = clean (text);

  g_string_append (g_string_append_c (out, TARE_MARK_CODE), cleaned->str);
  g_string_append_c (out, TARE_MARK_CODE);
}

/* Returns where the first line of @text ends: after punctuation or before a capital, if that fills half. */
static const char *
find_break (const char *text, guint width)
{
  const char *joint = NULL;
  guint used = 0;

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      gboolean follows_mark = used > width / 3 && strchr ("._/:,-", p[-1]) != NULL && !g_ascii_ispunct (*p);
      gboolean starts_word = used > width / 2 && g_ascii_isupper (*p);

      if (follows_mark || (starts_word && (joint == NULL || !g_ascii_ispunct (joint[-1]))))
        joint = p;
      used += g_unichar_iszerowidth (c) ? 0 : 1 + g_unichar_iswide (c);
      if (g_ascii_isspace (*p))
        {
          used = 0;
          joint = NULL;
        }
      if (used > width)
        return joint != NULL ? joint : p;
    }
  return strchr (text, '\0');
}

void
tare_markdown_append_broken_code (GString *out, const char *text, guint width)
{
  g_autoptr (GString) cleaned = clean (text);

  for (const char *line = cleaned->str, *end; *line != '\0'; line = end)
    {
      end = find_break (line, width);

      g_autofree char *part = g_strndup (line, end - line);

      if (line > cleaned->str)
        g_string_append_c (out, TARE_MARK_BREAK);
      tare_markdown_append_code (out, part);
    }
}

static gboolean
has_emoji_code (const char *word)
{
  return strchr (word, ':') != strrchr (word, ':');
}

/* Within a word such as "x86_64", an underscore is no emphasis. */
static gboolean
has_outer_underscore (const char *word)
{
  for (const char *p = strchr (word, '_'); p != NULL; p = strchr (p + 1, '_'))
    if (p == word || !g_ascii_isalnum (p[-1]) || !g_ascii_isalnum (p[1]))
      return TRUE;
  return FALSE;
}

/* Whether @word would open a list, a rule or a heading at the start of a line. */
static gboolean
opens_block (const char *word)
{
  const char *after_digits = word + strspn (word, "0123456789");

  return word[strspn (word, "+-=")] == '\0'
         || (after_digits > word && (g_str_equal (after_digits, ".") || g_str_equal (after_digits, ")")));
}

static gboolean
needs_code (const char *word, gboolean is_first)
{
  /* These signs alone are safe within a line, as in "p < 0.001" or "CPU @ 2.9GHz". */
  if (!is_first && word[1] == '\0' && strchr ("<>@&", word[0]) != NULL)
    return FALSE;
  return strpbrk (word, "\\`*[]<>|&~@#$") != NULL || has_outer_underscore (word)
         || g_str_has_prefix (word, "--") || strstr (word, "://") != NULL || strcasestr (word, "www.") != NULL
         || strcasestr (word, "gh-") != NULL || has_emoji_code (word) || (is_first && opens_block (word));
}

static gsize
measure_closing_mark (const char *word, gsize length)
{
  if (length > strlen ("”") && memcmp (word + length - strlen ("”"), "”", strlen ("”")) == 0)
    return strlen ("”");
  return length > 1 && strchr (".,;", word[length - 1]) != NULL ? 1 : 0;
}

/* The sentence's own punctuation stays outside the code. */
static void
append_code_word (GString *out, const char *word)
{
  gsize opening = g_str_has_prefix (word, "“") ? strlen ("“") : 0;
  gsize length = strlen (word) - opening;

  for (gsize mark; (mark = measure_closing_mark (word + opening, length)) > 0;)
    length -= mark;
  g_string_append_len (out, word, opening);
  g_string_append_len (g_string_append_c (out, TARE_MARK_CODE), word + opening, length);
  g_string_append (g_string_append_c (out, TARE_MARK_CODE), word + opening + length);
}

void
tare_markdown_append_prose (GString *out, const char *text)
{
  g_autoptr (GString) cleaned = clean (text);
  char *rest = cleaned->str;
  gboolean is_first = TRUE;

  for (const char *word; (word = strsep (&rest, " \t\n")) != NULL;)
    {
      if (*word == '\0')
        continue;
      if (!is_first)
        g_string_append_c (out, ' ');
      if (needs_code (word, is_first))
        append_code_word (out, word);
      else
        g_string_append (out, word);
      is_first = FALSE;
    }
}

void
tare_markdown_append_block (GString *out, TareDocumentMark kind, const char *text)
{
  if (text != NULL)
    tare_markdown_append_prose (g_string_append_c (out, kind), text);
}
