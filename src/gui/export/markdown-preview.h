/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Shows a Markdown report much as a pull request will. It reads only what Tare's own reports are made of.
 * Long tables are cut short, and say so. */
GtkWidget *tare_markdown_preview_new (const char *markdown);
