/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/widgets/drop-down.h"

static GtkStringList *
get_list (GtkDropDown *menu)
{
  return GTK_STRING_LIST (gtk_drop_down_get_model (menu));
}

static guint
count_entries (GtkDropDown *menu)
{
  return g_list_model_get_n_items (gtk_drop_down_get_model (menu));
}

GtkStringList *
tare_drop_down_fill (GtkDropDown *menu, GStrv texts)
{
  gtk_string_list_splice (get_list (menu), 0, count_entries (menu), (const char *const *) texts);
  return get_list (menu);
}

const char *
tare_drop_down_get_text (GtkDropDown *menu)
{
  return gtk_string_list_get_string (get_list (menu), gtk_drop_down_get_selected (menu));
}

void
tare_drop_down_choose_text (GtkDropDown *menu, const char *text)
{
  gtk_drop_down_set_selected (menu, 0);
  for (guint i = count_entries (menu); i-- > 0;)
    if (g_strcmp0 (gtk_string_list_get_string (get_list (menu), i), text) == 0)
      gtk_drop_down_set_selected (menu, i);
}
