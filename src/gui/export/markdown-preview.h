/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Shows the @document of a Markdown report much as a pull request will. Long tables are cut short, and say
 * so. */
GtkWidget *tare_markdown_preview_new (const char *document);
