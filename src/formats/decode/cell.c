/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/number.h"

#include <math.h>
#include <string.h>

#include "formats/decode/text.h"

#define MAX_CELL_LENGTH 400
#define SEPARATORS ".,' _"

/* The digits of a figure and the separators between them. */
typedef struct
{
  const char *start;
  const char *end;
  const char *last_separator; /* NULL if there is none */
} Numeral;

static gboolean
is_placeholder (const char *text)
{
  static const char *const placeholders[] = { "",        "na",   "n/a",     "n.a.",  "null",
                                              "none",    "nil",  "?",       "–",     "—",
                                              "∞",       "#n/a", "#div/0!", "#num!", "#ref!",
                                              "#value!", "<na>", "missing", NULL };

  /* Hyphens are ignored here, so "-" and "--" count as empty. */
  return tare_text_is_one_of (text, placeholders);
}

static Numeral
find_numeral (const char *text)
{
  Numeral numeral = { .start = text, .end = text + strspn (text, G_CSET_DIGITS) };

  while (*numeral.end != '\0' && strchr (SEPARATORS, *numeral.end) != NULL
         && g_ascii_isdigit (numeral.end[1]))
    {
      numeral.last_separator = numeral.end;
      numeral.end += 1 + strspn (numeral.end + 1, G_CSET_DIGITS);
    }
  return numeral;
}

/* Whether the text up to @end is plain digits, or thousands set apart by one kind of separator that is not
 * @decimal_mark. Groups of two before the last are the Indian way. */
static gboolean
is_whole_number (const char *start, const char *end, char decimal_mark)
{
  const char *p = start + strspn (start, G_CSET_DIGITS);
  char separator = *p;

  if (p >= end)
    return TRUE;
  if (p == start || p - start > 3 || *start == '0' || separator == decimal_mark)
    return FALSE;
  while (p < end)
    {
      gsize n_digits = strspn (p + 1, G_CSET_DIGITS);

      if (*p != separator)
        return FALSE;
      p += 1 + n_digits;
      if (n_digits != 3 && !(n_digits == 2 && separator == ',' && p < end))
        return FALSE;
    }
  return TRUE;
}

static gboolean
fits_mark (const Numeral *numeral, char decimal_mark)
{
  gboolean has_fraction = numeral->last_separator != NULL && *numeral->last_separator == decimal_mark;

  return is_whole_number (numeral->start, has_fraction ? numeral->last_separator : numeral->end,
                          decimal_mark);
}

static gboolean
has_exponent (const char *text)
{
  return (*text == 'e' || *text == 'E') && g_ascii_isdigit (text[1 + (text[1] == '-' || text[1] == '+')]);
}

/* Finds the marks under which @numeral is well formed, and sets the kind and the mark of @cell by them. */
static void
judge_numeral (const Numeral *numeral, char decimal_mark, TareCell *cell)
{
  gboolean fits_point = fits_mark (numeral, '.');
  gboolean fits_comma = fits_mark (numeral, ',');
  char last = numeral->last_separator != NULL ? *numeral->last_separator : '\0';
  gboolean depends_on_mark = last == '.' || last == ',';

  if (fits_point && fits_comma && depends_on_mark && has_exponent (numeral->end))
    {
      fits_point = last == '.';
      fits_comma = last == ',';
    }
  if (fits_point != fits_comma)
    cell->decimal_mark = fits_point ? '.' : ',';

  if (decimal_mark != '\0')
    cell->kind = (decimal_mark == '.' ? fits_point : fits_comma) ? TARE_CELL_NUMBER : TARE_CELL_TEXT;
  else if (fits_point && fits_comma && depends_on_mark)
    cell->kind = TARE_CELL_AMBIGUOUS;
  else
    cell->kind = fits_point || fits_comma ? TARE_CELL_NUMBER : TARE_CELL_TEXT;
}

/* Reads one unsigned figure into @cell, and returns where it ends. */
static const char *
read_figure (const char *text, char decimal_mark, TareCell *cell)
{
  Numeral numeral = find_numeral (text);
  char plain[MAX_CELL_LENGTH + 1];
  char *out = plain;

  cell->kind = TARE_CELL_TEXT;
  if (numeral.end == text)
    return text;
  judge_numeral (&numeral, decimal_mark, cell);
  if (decimal_mark == '\0')
    decimal_mark = cell->decimal_mark;

  const char *end = numeral.end;

  if (numeral.last_separator == NULL && *end == '.')
    end++;
  for (const char *p = text; p < numeral.end; p++)
    if (g_ascii_isdigit (*p) || *p == decimal_mark)
      *out++ = *p == decimal_mark ? '.' : *p;
  if (has_exponent (end))
    {
      gsize length = 2 + strspn (end + 2, G_CSET_DIGITS);

      out = mempcpy (out, end, length);
      end += length;
    }
  *out = '\0';
  cell->value = tare_number_parse (plain);
  return end;
}

/* Reads the hours and minutes of "1h2m3s", "0m1.5s" or "1:02:03.5". Returns where the seconds start. */
static const char *
read_clock (const char *text, double *seconds)
{
  *seconds = 0;
  for (int part = 0; part < 2; part++)
    {
      const char *mark = text + strspn (text, G_CSET_DIGITS);
      double count = 0;

      if (mark == text || *mark == '\0' || strchr ("hm:", *mark) == NULL || !g_ascii_isdigit (mark[1]))
        break;
      tare_number_scan (text, &count);
      *seconds = *mark == ':' ? (*seconds + count) * 60 : *seconds + count * (*mark == 'h' ? 3600 : 60);
      text = mark + 1;
    }
  return text;
}

static gboolean
read_unit (const char *text, TareCell *cell)
{
  text += strspn (text, " ");
  for (const char *p = text; *p != '\0'; p++)
    if (!g_ascii_isalpha (*p) && (guchar) *p < 0x80 && strchr ("%/", *p) == NULL)
      return FALSE;
  return g_strlcpy (cell->unit, text, sizeof cell->unit) < sizeof cell->unit;
}

static void
parse_written (const char *text, char decimal_mark, TareCell *cell)
{
  gboolean is_negative = *text == '-';
  const char *start = text + (*text == '-' || *text == '+');
  double seconds;
  const char *figure = read_clock (start, &seconds);

  /* Seconds never run into thousands. */
  if (figure != start && decimal_mark == '\0')
    decimal_mark = strchr (figure, ',') != NULL ? ',' : '.';
  if (!read_unit (read_figure (figure, decimal_mark, cell), cell))
    cell->kind = TARE_CELL_TEXT;
  else if (figure != start)
    {
      if (!g_str_equal (cell->unit, figure[-1] == ':' ? "" : "s"))
        cell->kind = TARE_CELL_TEXT;
      g_strlcpy (cell->unit, "s", sizeof cell->unit);
      cell->value += seconds;
    }
  if (is_negative)
    cell->value = -cell->value;
}

/* Folds no-break spaces, full-width digits, the minus sign and the typographic apostrophe to ASCII. */
static char *
fold_typography (const char *text)
{
  g_autofree char *folded = g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);
  GString *result = g_string_new (folded != NULL ? g_strstrip (folded) : "#");

  g_string_replace (result, "−", "-", 0);
  g_string_replace (result, "’", "'", 0);
  return g_string_free (result, FALSE);
}

/* Most cells are numbers as programs write them. */
static gboolean
parse_plain (const char *text, char decimal_mark, TareCell *cell)
{
  const char *end = tare_number_scan (text, &cell->value);

  if (end == NULL || *end != '\0' || (decimal_mark != '.' && strchr (text, '.') != NULL))
    return FALSE;
  cell->kind = isfinite (cell->value) ? TARE_CELL_NUMBER : TARE_CELL_ABSENT;
  return TRUE;
}

void
tare_cell_parse (const char *text, char decimal_mark, TareCell *cell)
{
  g_autofree char *folded = NULL;

  cell->kind = TARE_CELL_TEXT;
  cell->unit[0] = '\0';
  cell->decimal_mark = '\0';
  if (!parse_plain (text, decimal_mark, cell) && strnlen (text, MAX_CELL_LENGTH) < MAX_CELL_LENGTH)
    {
      if (!g_str_is_ascii (text))
        text = folded = fold_typography (text);
      if (strlen (text) < MAX_CELL_LENGTH)
        parse_written (text, decimal_mark, cell);
      if (cell->kind == TARE_CELL_TEXT && is_placeholder (text))
        cell->kind = TARE_CELL_ABSENT;
    }
  if (cell->kind == TARE_CELL_TEXT || cell->kind == TARE_CELL_ABSENT)
    *cell = (TareCell){ .kind = cell->kind };
  if (cell->kind != TARE_CELL_NUMBER)
    cell->value = NAN;
}
