/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/number.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Parsing numbers is most of the work of reading a file of samples, and g_ascii_strtod() takes 200 ns for
 * each. Up to 19 digits times a small power of ten can be rounded correctly with integers alone. */
#define MAX_FAST_DIGITS 19
#define MAX_FAST_EXPONENT 27

typedef struct
{
  guint64 mantissa;
  gint64 exponent;
  gint64 n_digits;
} Decimal;

#if defined(__SIZEOF_INT128__) && FLT_EVAL_METHOD == 0

static const guint64 powers_of_five[MAX_FAST_EXPONENT + 1] = {
  1,
  5,
  25,
  125,
  625,
  3125,
  15625,
  78125,
  390625,
  1953125,
  9765625,
  48828125,
  244140625,
  1220703125,
  6103515625,
  30517578125,
  152587890625,
  762939453125,
  3814697265625,
  19073486328125,
  95367431640625,
  476837158203125,
  2384185791015625,
  11920928955078125,
  59604644775390625,
  298023223876953125,
  1490116119384765625,
  7450580596923828125,
};

static inline double
power_of_two (int exponent)
{
  guint64 bits = (guint64) (exponent + DBL_MAX_EXP - 1) << (DBL_MANT_DIG - 1);
  double value;

  memcpy (&value, &bits, sizeof value);
  return value;
}

/* Gives mantissa / 10^places. The quotient has at least 61 bits, and its last one records any remainder, so
 * that converting it to a double is the only rounding. */
static inline double
divide_exactly (guint64 mantissa, int places)
{
  int mantissa_shift = __builtin_clzll (mantissa);
  int divisor_shift = __builtin_clzll (powers_of_five[places]);
  guint64 divisor = powers_of_five[places] << divisor_shift;
  unsigned __int128 dividend = (unsigned __int128) (mantissa << mantissa_shift) << 62;
  guint64 quotient = (guint64) (dividend / divisor);

  quotient |= (unsigned __int128) quotient * divisor != dividend;
  return (double) (gint64) quotient * power_of_two (divisor_shift - mantissa_shift - 62 - places);
}

static inline gboolean
convert_quickly (const Decimal *decimal, double *value)
{
  if (decimal->n_digits > MAX_FAST_DIGITS || ABS (decimal->exponent) > MAX_FAST_EXPONENT)
    return FALSE;

  int places = (int) -decimal->exponent;

  if (places < 0)
    *value =
        (double) ((unsigned __int128) decimal->mantissa * powers_of_five[-places]) * power_of_two (-places);
  else if (decimal->mantissa >> DBL_MANT_DIG == 0 && powers_of_five[places] >> DBL_MANT_DIG == 0)
    /* Both operands are exact, so the division rounds correctly. */
    *value = (double) (gint64) decimal->mantissa / (double) (gint64) powers_of_five[places]
             * power_of_two (-places);
  else
    *value = decimal->mantissa != 0 ? divide_exactly (decimal->mantissa, places) : 0;
  return TRUE;
}

#else

static inline gboolean
convert_quickly (const Decimal *decimal, double *value)
{
  return FALSE;
}

#endif

static inline gboolean
is_digit (char c)
{
  return (guchar) (c - '0') <= 9;
}

/* The mantissa wraps around beyond 19 digits, and is then not used. */
static inline const char *
add_digits (const char *text, guint64 *mantissa)
{
  guint64 sum = *mantissa;

  for (; is_digit (*text); text++)
    sum = sum * 10 + (guint64) (*text - '0');
  *mantissa = sum;
  return text;
}

static inline const char *
scan_digits (const char *text, Decimal *decimal)
{
  while (decimal->mantissa == 0 && *text == '0')
    text++;

  const char *end = add_digits (text, &decimal->mantissa);

  decimal->n_digits += end - text;
  return end;
}

/* Takes eight digits at once, or else none. Eight bytes must be readable. */
static inline const char *
scan_eight_digits (const char *text, guint64 *mantissa)
{
  const guint64 each_byte = G_GUINT64_CONSTANT (0x0101010101010101);
  guint64 word;

  memcpy (&word, text, sizeof word);
  word = GUINT64_FROM_LE (word) ^ '0' * each_byte;
  if (((word + (0x7f - 9) * each_byte) | word) & 0x80 * each_byte)
    return text;

  /* Neighbours are joined to numbers of two, four and then eight digits. */
  word = (word * 10 + (word >> 8)) & G_GUINT64_CONSTANT (0x00ff00ff00ff00ff);
  word = (word * 100 + (word >> 16)) & G_GUINT64_CONSTANT (0x0000ffff0000ffff);
  *mantissa = *mantissa * 100000000 + (guint32) (word * 10000 + (word >> 32));
  return text + sizeof word;
}

static inline const char *
scan_exponent (const char *text, Decimal *decimal)
{
  if (*text != 'e' && *text != 'E')
    return text;

  const char *p = text + 1 + (text[1] == '-' || text[1] == '+');
  gint64 exponent = 0;

  if (!is_digit (*p))
    return text;
  for (; is_digit (*p); p++)
    exponent = MIN (exponent * 10 + (*p - '0'), G_MAXINT32);
  decimal->exponent += text[1] == '-' ? -exponent : exponent;
  return p;
}

static const char *
scan_non_finite (const char *text, double *value)
{
  static const struct
  {
    const char *word;
    double value;
  } words[] = { { "nan", NAN }, { "infinity", INFINITY }, { "inf", INFINITY } };

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if ((*text | 0x20) == *words[i].word
        && g_ascii_strncasecmp (text, words[i].word, strlen (words[i].word)) == 0)
      {
        *value = words[i].value;
        return text + strlen (words[i].word);
      }
  return NULL;
}

static inline const char *
scan_magnitude (const char *text, double *value)
{
  if (!is_digit (text[0]) && !(text[0] == '.' && is_digit (text[1])))
    return scan_non_finite (text, value);

  Decimal decimal = { 0 };
  const char *end = scan_digits (text, &decimal);

  if (*end == '.')
    {
      const char *fraction = end + 1;

      end = scan_digits (fraction, &decimal);
      decimal.exponent = fraction - end;
    }
  end = scan_exponent (end, &decimal);
  if (!convert_quickly (&decimal, value))
    {
      /* The copy keeps strtod from reading on, as it would in "0x1". */
      g_autofree char *copy = g_strndup (text, end - text);

      *value = g_ascii_strtod (copy, NULL);
    }
  return end;
}

const char *
tare_number_scan (const char *text, double *value)
{
  const char *end = scan_magnitude (text + (*text == '-' || *text == '+'), value);

  if (end != NULL && *text == '-')
    *value = -*value;
  return end;
}

gsize
tare_number_scan_list (const char **text, const char *limit, double *values, gsize room)
{
  const char *next = *text;
  gsize count = 0;

  for (; count < room && is_digit (*next); count++)
    {
      guint64 mantissa = 0;
      const char *point = add_digits (next, &mantissa), *fraction = point + (*point == '.');

      if (limit - fraction < (gssize) sizeof (guint64))
        break;

      const char *end = add_digits (scan_eight_digits (fraction, &mantissa), &mantissa);
      const Decimal decimal = { mantissa, fraction - end, (point - next) + (end - fraction) };

      if (*end != ',' || !convert_quickly (&decimal, &values[count]))
        break;
      next = end + 1;
    }
  *text = next;
  return count;
}

double
tare_number_parse (const char *text)
{
  double value;
  const char *end = text != NULL ? tare_number_scan (text, &value) : NULL;

  return end != NULL && *end == '\0' ? value : NAN;
}

gsize
tare_number_to_count (double value)
{
  return value >= 0 ? (gsize) MIN (value, G_MAXINT32) : 0;
}
