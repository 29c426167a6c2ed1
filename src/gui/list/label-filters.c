/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/list/label-filters.h"

#include <glib/gi18n.h>

#include "compare/row-filter.h"

#define MOST_CHARACTERS 28
#define MOST_WITHOUT_SEARCH 12

static const struct
{
  TareLabel label;
  const char *name;
  const char *any;
  const char *tooltip;
} kinds[] = {
  { TARE_LABEL_SCENARIO, N_ ("Scenario"), N_ ("All Scenarios"), N_ ("List only one scenario") },
  { TARE_LABEL_DEVICE, N_ ("Device"), N_ ("All Devices"), N_ ("List only one model of device") },
  { TARE_LABEL_PLATFORM, N_ ("Platform"), N_ ("All Platforms"), N_ ("List only one platform") },
};

typedef struct
{
  GtkDropDown *menu;
  GStrv values; /* which follow the entry for any value */
} Filter;

struct _TareLabelFilters
{
  GtkBox parent_instance;

  Filter filters[G_N_ELEMENTS (kinds)];
};

G_DEFINE_FINAL_TYPE (TareLabelFilters, tare_label_filters, GTK_TYPE_BOX)

static guint changed_signal;

static const char *
get_choice (const Filter *filter)
{
  guint position = gtk_drop_down_get_selected (filter->menu);

  return position > 0 && position != GTK_INVALID_LIST_POSITION ? filter->values[position - 1] : NULL;
}

void
tare_label_filters_get_choices (TareLabelFilters *self, const char *choices[TARE_N_LABELS])
{
  for (TareLabel label = 0; label < TARE_N_LABELS; label++)
    choices[label] = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    choices[kinds[i].label] = get_choice (&self->filters[i]);
}

static void
on_selected (TareLabelFilters *self)
{
  g_signal_emit (self, changed_signal, 0);
}

/* Takes @values. */
static void
offer (TareLabelFilters *self, Filter *filter, const char *any, GStrv values)
{
  g_autofree char *choice = g_strdup (get_choice (filter));
  g_autoptr (GtkStringList) entries = gtk_string_list_new ((const char *[]){ any, NULL });
  guint n_values = g_strv_length (values);

  g_strfreev (filter->values);
  filter->values = values;
  gtk_string_list_splice (entries, 1, 0, (const char *const *) values);
  g_signal_handlers_block_by_func (filter->menu, on_selected, self);
  gtk_drop_down_set_model (filter->menu, G_LIST_MODEL (entries));
  gtk_drop_down_set_selected (filter->menu, 0);
  for (guint i = 0; n_values > 1 && i < n_values; i++)
    if (g_strcmp0 (values[i], choice) == 0)
      gtk_drop_down_set_selected (filter->menu, i + 1);
  g_signal_handlers_unblock_by_func (filter->menu, on_selected, self);
  gtk_drop_down_set_enable_search (filter->menu, n_values > MOST_WITHOUT_SEARCH);
  gtk_widget_set_visible (GTK_WIDGET (filter->menu), n_values > 1);
  if (g_strcmp0 (choice, get_choice (filter)) != 0)
    on_selected (self);
}

void
tare_label_filters_show (TareLabelFilters *self, const TareComparison *comparison)
{
  gboolean has_choice = FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      Filter *filter = &self->filters[i];
      g_auto (GStrv) values = tare_comparison_list_labels (comparison, kinds[i].label);

      /* Runs may arrive while the menu is open. */
      if (!g_strv_equal ((const char *const *) values, (const char *const *) filter->values))
        offer (self, filter, _ (kinds[i].any), g_steal_pointer (&values));
      has_choice |= gtk_widget_get_visible (GTK_WIDGET (filter->menu));
    }
  gtk_widget_set_visible (GTK_WIDGET (self), has_choice);
}

/* Devices name themselves, at any length, and must not widen the window. */
static void
set_up_entry (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item,
                           g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                         "max-width-chars", MOST_CHARACTERS, "single-line-mode", TRUE, NULL));
}

static void
bind_entry (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static GtkDropDown *
new_menu (const char *name, const char *tooltip)
{
  GtkWidget *menu =
      gtk_drop_down_new (NULL, gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string"));
  g_autoptr (GtkListItemFactory) whole = g_object_ref (gtk_drop_down_get_factory (GTK_DROP_DOWN (menu)));
  g_autoptr (GtkListItemFactory) shortened = gtk_signal_list_item_factory_new ();

  g_signal_connect (shortened, "setup", G_CALLBACK (set_up_entry), NULL);
  g_signal_connect (shortened, "bind", G_CALLBACK (bind_entry), NULL);
  g_object_set (menu, "factory", shortened, "list-factory", whole, "tooltip-text", tooltip, "visible", FALSE,
                NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (menu), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  return GTK_DROP_DOWN (menu);
}

static void
tare_label_filters_finalize (GObject *object)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    g_strfreev (TARE_LABEL_FILTERS (object)->filters[i].values);

  G_OBJECT_CLASS (tare_label_filters_parent_class)->finalize (object);
}

static void
tare_label_filters_class_init (TareLabelFiltersClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tare_label_filters_finalize;
  changed_signal = g_signal_new ("changed", TARE_TYPE_LABEL_FILTERS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
tare_label_filters_init (TareLabelFilters *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      Filter *filter = &self->filters[i];

      *filter = (Filter){ new_menu (_ (kinds[i].name), _ (kinds[i].tooltip)), g_new0 (char *, 1) };
      g_signal_connect_swapped (filter->menu, "notify::selected", G_CALLBACK (on_selected), self);
      gtk_box_append (GTK_BOX (self), GTK_WIDGET (filter->menu));
    }
}
