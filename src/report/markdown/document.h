/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "wording/certainty.h"

/* A document is a report as a string of blocks, each a mark and its unescaped text. Marks are control
 * characters, which markdown-escape.h keeps out of users' text. */
typedef enum
{
  TARE_MARK_CODE = 1, /* these three stand on both sides of their text */
  TARE_MARK_STRONG,
  TARE_MARK_SMALL,
  TARE_MARK_BREAK,
  TARE_MARK_ITEM,
  TARE_BLOCK_TITLE = '\n' + 1,
  TARE_BLOCK_HEADING,
  TARE_BLOCK_PARAGRAPH,
  TARE_BLOCK_QUOTE,
  TARE_BLOCK_LIST,
  TARE_BLOCK_FOLD, /* its text is the title of the blocks up to the fold's end */
  TARE_BLOCK_FOLD_END,
  TARE_BLOCK_TABLE, /* rows of cells follow, the headings first */
  TARE_BLOCK_CELL,
  TARE_BLOCK_FIGURE_CELL,
  TARE_BLOCK_ROW_END,
} TareDocumentMark;

typedef struct
{
  void (*append) (GString *out, const char *text, gsize length, gboolean is_code);
  const char *marks[TARE_MARK_ITEM + 1][2]; /* what opens and closes each */
} TareInlineStyle;

/* Replaces what @out holds with the text of @block in @style. Returns the next block, or "" at the end. */
const char *tare_block_spell (GString *out, const char *block, const TareInlineStyle *style);

/* Appends @document as Markdown. */
void tare_document_write_markdown (GString *out, const char *document);

/* Replaces what @out holds with the same, below a hidden comment that names its @kind and any @tag. */
void tare_document_write_tagged (GString *out, const char *document, const char *kind, const char *tag);

/* The coloured dot that leads a heading, with its space. */
const char *tare_markdown_get_light (TareTone tone);

/* Starts an item of a list with a @title in bold, which is none of users' text. */
void tare_document_start_item (GString *document, const char *title);
