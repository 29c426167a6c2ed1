/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/decode/xml.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/decode/limits.h"
#include "formats/decode/problem.h"

typedef struct
{
  const char *file;
  TareXmlVisitor visit;
  gpointer data;
  TareXmlElement *current;
  guint depth;
} Reader;

static guint
get_line (GMarkupParseContext *context)
{
  int line, column;

  /* GMarkup counts a line break as the first character of the line after it. */
  g_markup_parse_context_get_position (context, &line, &column);
  return column == 1 && line > 1 ? line - 1 : line;
}

static void
pop_element (Reader *reader)
{
  TareXmlElement *element = reader->current;

  reader->current = element->parent;
  reader->depth--;
  g_free (element->name);
  g_strfreev (element->attribute_names);
  g_strfreev (element->attribute_values);
  g_string_free (element->text, TRUE);
  g_free (element);
}

static void
on_start (GMarkupParseContext *context, const char *name, const char **attribute_names,
          const char **attribute_values, gpointer data, GError **error)
{
  Reader *reader = data;
  TareXmlElement *element = g_new (TareXmlElement, 1);

  *element = (TareXmlElement){
    .parent = reader->current,
    .name = g_strdup (name),
    .attribute_names = g_strdupv ((GStrv) attribute_names),
    .attribute_values = g_strdupv ((GStrv) attribute_values),
    .text = g_string_new (NULL),
    .line = get_line (context),
  };
  reader->current = element;
  if (++reader->depth > TARE_MAX_DEPTH)
    tare_fail_at (error, TARE_ERROR_LIMIT, reader->file, element->line,
                  _ ("The XML is nested more than %d levels deep, which no result file is."), TARE_MAX_DEPTH);
}

static void
on_end (GMarkupParseContext *context, const char *name, gpointer data, GError **error)
{
  Reader *reader = data;

  reader->visit (reader->current, reader->data, error);
  pop_element (reader);
}

static void
on_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
  Reader *reader = data;

  if (reader->current != NULL)
    g_string_append_len (reader->current->text, text, length);
}

/* GMarkup never expands or fetches a declared entity. Refusing the declaration gives the real cause, rather
 * than an unknown entity further on. */
static void
on_passthrough (GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
  Reader *reader = data;

  if (length > 2 && text[1] == '!' && g_ascii_isalpha (text[2]) && g_strstr_len (text, length, "<!ENTITY"))
    tare_fail_at (error, TARE_ERROR_LIMIT, reader->file, get_line (context),
                  _ ("The XML declares entities, which Tare does not expand. Use the file as the test runner "
                     "wrote it."));
}

/* Returns what follows the declaration, comment or document type at @text, or NULL if it never ends. */
static const char *
skip_prologue_item (const char *text)
{
  const char *closer = ">";

  if (g_str_has_prefix (text, "<!--"))
    closer = "-->";
  else if (text[1] == '!' && text[strcspn (text, "[>")] == '[')
    closer = "]>";

  const char *end = strstr (text, closer);

  return end != NULL ? end + strlen (closer) : NULL;
}

gboolean
tare_xml_has_root (const char *text, const char *name)
{
  gsize length = strlen (name);

  for (; text != NULL; text = skip_prologue_item (text))
    {
      text += strspn (text, " \t\n");
      if (text[0] != '<')
        return FALSE;
      if (text[1] != '?' && text[1] != '!')
        return strncmp (text + 1, name, length) == 0 && strchr (" \t\n/>", text[1 + length]) != NULL;
    }
  return FALSE;
}

gboolean
tare_xml_read (const char *text, gsize length, const char *file, TareXmlVisitor visit, gpointer data,
               GError **error)
{
  static const GMarkupParser parser = { on_start, on_end, on_text, on_passthrough };
  Reader reader = { .file = file, .visit = visit, .data = data };
  g_autoptr (GMarkupParseContext) context =
      g_markup_parse_context_new (&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &reader, NULL);
  g_autoptr (GError) problem = NULL;
  gboolean is_well_formed = g_markup_parse_context_parse (context, text, length, &problem);

  if (is_well_formed)
    g_markup_parse_context_end_parse (context, &problem);
  while (reader.current != NULL)
    pop_element (&reader);

  if (problem == NULL)
    return TRUE;
  if (problem->domain != G_MARKUP_ERROR)
    {
      g_propagate_error (error, g_steal_pointer (&problem));
      return FALSE;
    }
  if (is_well_formed)
    return tare_fail_at (
        error, TARE_ERROR_DAMAGED, file, get_line (context),
        _ ("The XML ends too early. The run may have crashed or may still be writing; run it "
           "again."));

  /* GMarkup quotes the file at any length. */
  g_autofree char *cause = g_utf8_make_valid (problem->message, MIN (strlen (problem->message), 200));

  return tare_fail_at (error, TARE_ERROR_DAMAGED, file, get_line (context),
                       _ ("The XML is malformed (%s). Use the file as the test runner wrote it."), cause);
}

gboolean
tare_xml_element_is (const TareXmlElement *element, const char *path)
{
  for (const char *end = path + strlen (path); element != NULL; element = element->parent)
    {
      const char *slash = memrchr (path, '/', end - path);
      const char *start = slash != NULL ? slash + 1 : path;

      if (strncmp (element->name, start, end - start) != 0 || element->name[end - start] != '\0')
        return FALSE;
      if (slash == NULL)
        return TRUE;
      end = slash;
    }
  return FALSE;
}

const char *
tare_xml_element_get (const TareXmlElement *element, const char *attribute)
{
  for (guint i = 0; element->attribute_names[i] != NULL; i++)
    if (g_str_equal (element->attribute_names[i], attribute))
      return element->attribute_values[i];
  return NULL;
}
