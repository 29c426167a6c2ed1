/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/unity/test-names.h"

#include <string.h>

#include "formats/describe.h"

/* Returns the quote that closes the literal at @start, or the end of the text. */
static const char *
find_closing_quote (const char *start)
{
  const char *p = start + 1;

  while (*p != '\0' && *p != *start)
    p += p[0] == '\\' && p[1] != '\0' ? 2 : 1;
  return p;
}

/* Returns the comma or parenthesis after the argument at @start, or the end of the text. */
static const char *
find_argument_end (const char *start)
{
  guint depth = 0;
  const char *p = start;

  for (; *p != '\0' && (depth > 0 || (*p != ',' && *p != ')')); p++)
    if (*p == '"' || (*p == '\'' && p == start))
      {
        p = find_closing_quote (p);
        if (*p == '\0')
          break;
      }
    else if (strchr ("([{", *p) != NULL)
      depth++;
    else if (strchr (")]}", *p) != NULL && depth > 0)
      depth--;
  return p;
}

static char *
copy_argument (const char *start, const char *end)
{
  if ((*start == '"' || *start == '\'') && find_closing_quote (start) == end - 1)
    return g_strndup (start + 1, end - start - 2);
  return g_strndup (start, end - start);
}

/* Adds the list that opens at @list to @arguments, and returns what follows it, or NULL if it never closes.
 */
static const char *
read_arguments (const char *list, GPtrArray *arguments)
{
  const char *end = list;

  if (list[1] == ')')
    return list + 2;
  while (*end != ')')
    {
      const char *start = end + 1 + strspn (end + 1, " ");

      end = find_argument_end (start);
      if (*end == '\0')
        return NULL;
      g_ptr_array_add (arguments, copy_argument (start, end));
    }
  return end + 1;
}

TareIdentity *
tare_unity_identify_test (const char *name)
{
  TareIdentity *identity = tare_identity_new (name);
  g_autoptr (GPtrArray) arguments = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) bare_name = g_string_new (NULL);

  for (const char *rest = name; *rest != '\0';)
    {
      gsize length = strcspn (rest, "(");

      g_string_append_len (bare_name, rest, (gssize) length);
      rest = rest[length] == '(' ? read_arguments (rest + length, arguments) : rest + length;

      /* The author chose this name, and its parentheses are prose. */
      if (rest == NULL || (*rest != '\0' && *rest != '.'))
        return identity;
    }

  if (arguments->len > 0)
    tare_identity_set (identity, TARE_PARAMETER_NAME, g_strchomp (bare_name->str));
  for (guint i = 0; i < arguments->len; i++)
    tare_identity_set_argument (identity, i + 1, g_ptr_array_index (arguments, i));
  return identity;
}

const char *
tare_unity_name_test (TareResultSet *set, const TareIdentity *identity, const char *name)
{
  const char *occurrence = tare_identity_get (identity, TARE_PARAMETER_OCCURRENCE);
  g_autofree char *spelled =
      occurrence != NULL ? g_strdup_printf ("%s [" TARE_PARAMETER_OCCURRENCE "=%s]", name, occurrence) : NULL;

  return tare_result_set_name_benchmark (set, identity, spelled != NULL ? spelled : name, NULL);
}
