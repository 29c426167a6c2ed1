/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "base/natural-order.h"

#include <string.h>

/* Compares the numbers at the start of both, and moves past them. */
static int
compare_numbers (const char **a, const char **b)
{
  const char *a_digits = *a + strspn (*a, "0");
  const char *b_digits = *b + strspn (*b, "0");
  gsize a_length = strspn (a_digits, "0123456789");
  gsize b_length = strspn (b_digits, "0123456789");

  *a = a_digits + a_length;
  *b = b_digits + b_length;
  if (a_length != b_length)
    return a_length < b_length ? -1 : 1;
  return memcmp (a_digits, b_digits, a_length);
}

int
tare_compare_naturally (const char *a, const char *b)
{
  const char *p = a, *q = b;
  int order = 0;

  while (order == 0 && *p != '\0' && *q != '\0')
    if (g_ascii_isdigit (*p) && g_ascii_isdigit (*q))
      order = compare_numbers (&p, &q);
    else
      order = (guchar) g_ascii_tolower (*p++) - (guchar) g_ascii_tolower (*q++);
  if (order == 0)
    order = (guchar) *p - (guchar) *q;
  return order != 0 ? order : strcmp (a, b);
}

static int
compare_items (gconstpointer a, gconstpointer b)
{
  return tare_compare_naturally (*(char *const *) a, *(char *const *) b);
}

void
tare_sort_naturally (GPtrArray *texts)
{
  g_ptr_array_sort (texts, compare_items);
}
