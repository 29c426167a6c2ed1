/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Users' text in GitHub's Markdown. Backslashes would not do: mentions, issue numbers and emoji are found in
 * the rendered text, and only code is spared. Text far longer than anyone reads is cut. */

typedef enum
{
  TARE_MARKDOWN_IN_TEXT,
  TARE_MARKDOWN_IN_TABLE,
} TareMarkdownPlace;

/* Appends @text as code, which renders as it was typed. */
void tare_markdown_append_code (GString *out, const char *text, TareMarkdownPlace place);

/* Appends a sentence, setting as code only the words that would not render as typed. */
void tare_markdown_append_prose (GString *out, const char *text, TareMarkdownPlace place);

/* Like tare_markdown_append_code() in a table, but breaks words of over @width columns, as no browser does.
 */
void tare_markdown_append_broken_code (GString *out, const char *text, guint width);
