/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Old libadwaita has no media queries, and new libadwaita warns about style-dark.css: this suits both. */

#include "gui/app/style.h"

#include <adwaita.h>

#define SHEETS "/app/tare/Tare/style/"

/* The display keeps the provider alive. */
static GtkCssProvider *
add_provider (guint priority)
{
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();

  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (provider),
                                              priority);
  return provider;
}

static void
load_if (GtkCssProvider *provider, gboolean is_wanted, const char *sheet)
{
  if (is_wanted)
    gtk_css_provider_load_from_resource (provider, sheet);
  else
    gtk_css_provider_load_from_data (provider, "", -1);
}

static void
follow_dark (GtkCssProvider *provider)
{
  load_if (provider, adw_style_manager_get_dark (adw_style_manager_get_default ()), SHEETS "dark.css");
}

static void
follow_contrast (GtkCssProvider *provider)
{
  load_if (provider, adw_style_manager_get_high_contrast (adw_style_manager_get_default ()),
           SHEETS "high-contrast.css");
}

static void
add_variant (const char *signal, void (*follow) (GtkCssProvider *provider))
{
  GtkCssProvider *provider = add_provider (GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);

  g_signal_connect_object (adw_style_manager_get_default (), signal, G_CALLBACK (follow), provider,
                           G_CONNECT_SWAPPED);
  follow (provider);
}

void
tare_style_install (void)
{
  static const char *const sheets[] = { SHEETS "window.css", SHEETS "detail.css", SHEETS "dialogs.css" };

  for (gsize i = 0; i < G_N_ELEMENTS (sheets); i++)
    gtk_css_provider_load_from_resource (add_provider (GTK_STYLE_PROVIDER_PRIORITY_APPLICATION), sheets[i]);
  add_variant ("notify::dark", follow_dark);
  add_variant ("notify::high-contrast", follow_contrast);
}
