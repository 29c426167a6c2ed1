/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* An element that has just been closed. Only it and its ancestors exist, so memory does not grow with the
 * document. */
typedef struct TareXmlElement TareXmlElement;
struct TareXmlElement
{
  TareXmlElement *parent; /* NULL for the root */
  char *name;
  GStrv attribute_names;
  GStrv attribute_values;
  GString *text; /* its own text and CDATA, joined, with entities resolved */
  guint line;    /* where its start tag ends, from 1 */
};

/* Returns FALSE, with @error set, to stop reading. */
typedef gboolean (*TareXmlVisitor) (const TareXmlElement *element, gpointer data, GError **error);

/* Whether @text is XML whose root element is called @name. It looks no further than the root's name. */
gboolean tare_xml_has_root (const char *text, const char *name);

/* Calls @visit for each element of the UTF-8 @text, children before their parent. Malformed XML is
 * TARE_ERROR_DAMAGED; entity declarations and deep nesting are TARE_ERROR_LIMIT. Messages name @file and the
 * line. */
gboolean tare_xml_read (const char *text, gsize length, const char *file, TareXmlVisitor visit, gpointer data,
                        GError **error);

/* Whether the names of @element's nearest ancestors and its own spell @path, such as "test-case/output". */
gboolean tare_xml_element_is (const TareXmlElement *element, const char *path);

/* Returns NULL if there is no such attribute. */
const char *tare_xml_element_get (const TareXmlElement *element, const char *attribute);
