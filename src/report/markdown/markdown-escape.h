/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "report/markdown/document.h"

/* Users' text in a document for GitHub. Backslashes would not do: mentions, issue numbers and emoji are found
 * in the rendered text, and only code is spared. Text far longer than anyone reads is cut. */

/* Appends @text as code, which renders as it was typed. */
void tare_markdown_append_code (GString *out, const char *text);

/* Appends a sentence, setting as code only the words that would not render as typed. */
void tare_markdown_append_prose (GString *out, const char *text);

/* Appends a block, or an item, of such a sentence, unless @text is NULL. */
void tare_markdown_append_block (GString *out, TareDocumentMark kind, const char *text);

/* Like tare_markdown_append_code(), but breaks words of over @width columns, as no browser does. */
void tare_markdown_append_broken_code (GString *out, const char *text, guint width);
