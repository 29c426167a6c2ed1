/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "gui/app/shortcuts.h"

static const struct
{
  const char *action;
  const char *keys[4];
} shortcuts[] = {
  { "app.new-window", { "<Control>n" } },
  { "app.quit", { "<Control>q" } },
  { "window.close", { "<Control>w" } },
  { "win.open", { "<Control>o" } },
  { "win.open-folder", { "<Control><Shift>o" } },
  { "win.reload", { "<Control>r", "F5" } },
  { "win.store-baseline", { "<Control>b" } },
  { "win.swap", { "<Control>t" } },
  { "win.collect-runs", { "<Control>k" } },
  { "win.pair-by-order", { "<Control>p" } },
  { "win.all-metrics", { "<Control><Shift>m" } },
  { "win.copy-markdown", { "<Control><Shift>c" } },
  { "win.save-markdown", { "<Control>s" } },
  { "win.export", { "<Control>e" } },
  { "win.history", { "<Control>h" } },
  { "win.settings", { "<Control>comma" } },
  { "win.environment", { "<Control>i" } },
  { "win.measure", { "<Control>m" } },
  { "win.next-page", { "<Control>Page_Down" } },
  { "win.previous-page", { "<Control>Page_Up" } },
  { "win.search", { "<Control>f" } },
  { "win.choose-baseline", { "<Control>1" } },
  { "win.choose-candidate", { "<Control>2" } },
  { "win.next-row", { "<Alt>Down" } },
  { "win.previous-row", { "<Alt>Up" } },
  { "detail.view::distribution", { "<Alt>1" } },
  { "detail.view::percentiles", { "<Alt>2" } },
  { "detail.view::run-order", { "<Alt>3" } },
  { "detail.view::pairs", { "<Alt>4" } },
  { "detail.view::trend", { "<Alt>5" } },
  { "detail.view::scaling", { "<Alt>6" } },
  { "detail.zoom-in", { "<Control>plus", "<Control>equal", "<Control>KP_Add" } },
  { "detail.zoom-out", { "<Control>minus", "<Control>KP_Subtract" } },
  { "detail.zoom-reset", { "<Control>0" } },
  { "detail.log-scale", { "<Control>l" } },
};

void
tare_shortcuts_install (GtkApplication *application)
{
  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_application_set_accels_for_action (application, shortcuts[i].action, shortcuts[i].keys);
}
