<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<gresources>
  <gresource prefix="/app/tare/Tare">
    <file preprocess="xml-stripblanks">dialogs/environment-dialog.ui</file>
    <file preprocess="xml-stripblanks">dialogs/export-dialog.ui</file>
    <file preprocess="xml-stripblanks">dialogs/history-dialog.ui</file>
    <file preprocess="xml-stripblanks">dialogs/history-row.ui</file>
    <file preprocess="xml-stripblanks">dialogs/rename-popover.ui</file>
    <file preprocess="xml-stripblanks">dialogs/settings-dialog.ui</file>
    <file>dialogs/style.css</file>
    <!-- GtkApplication looks for the shortcuts window under this name. -->
    <file preprocess="xml-stripblanks" alias="gtk/help-overlay.ui">dialogs/help-overlay.ui</file>
  </gresource>
</gresources>
