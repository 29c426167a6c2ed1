<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<gresources>
  <gresource prefix="/app/tare/Tare">
    <file>window/banner.ui</file>
    <file>window/empty-state.ui</file>
    <file>list/list-header.ui</file>
    <file>list/result-list.ui</file>
    <file>window/results-page.ui</file>
    <file>window/run-notices.ui</file>
    <file>window/server-dialog.ui</file>
    <file>window/side-card.ui</file>
    <file>window/summary.ui</file>
    <file>window/window.ui</file>
    <file>style/dark.css</file>
    <file>style/detail.css</file>
    <file>style/dialogs.css</file>
    <file>style/high-contrast.css</file>
    <file>style/window.css</file>
    <file>cause/cause-dialog.ui</file>
    <file>cause/flame-view.ui</file>
    <file>cause/profile-chooser.ui</file>
    <file>cause/profiling-dialog.ui</file>
    <file>detail/detail-pane.ui</file>
    <file>detail/intervals.ui</file>
    <file>detail/viewer.ui</file>
    <file>window/environment-dialog.ui</file>
    <file>bisect/bisect-dialog.ui</file>
    <file>bisect/search-view.ui</file>
    <file>trend/choice.ui</file>
    <file>trend/trend-list.ui</file>
    <file>trend/trend-page.ui</file>
    <file>trend/trend-pane.ui</file>
    <file>trend/trend-row.ui</file>
    <file>export/export-dialog.ui</file>
    <file>history/history-dialog.ui</file>
    <file>history/history-row.ui</file>
    <file>history/rename-popover.ui</file>
    <file>ranking/ranking-page.ui</file>
    <file>ranking/ranking-table.ui</file>
    <file>settings/rule-dialog.ui</file>
    <file>settings/settings-dialog.ui</file>
    <!-- GtkApplication looks for the shortcuts window under this name. -->
    <file alias="gtk/help-overlay.ui">app/help-overlay.ui</file>
    <file>measure/confirm-dialog.ui</file>
    <file>measure/measure-form.ui</file>
    <file>measure/run-dialog.ui</file>
    <file>measure/standing-list.ui</file>
    <file alias="icons/scalable/actions/tare-swap-symbolic.svg">icons/tare-swap-symbolic.svg</file>
    <file alias="icons/scalable/apps/app.tare.Tare.svg">icons/hicolor/scalable/apps/app.tare.Tare.svg</file>
    <file alias="icons/scalable/apps/app.tare.Tare-symbolic.svg">icons/hicolor/symbolic/apps/app.tare.Tare-symbolic.svg</file>
  </gresource>
</gresources>
