<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<gresources>
  <gresource prefix="/app/tare/Tare">
    <file>banner.ui</file>
    <file>empty-state.ui</file>
    <file>list/list-header.ui</file>
    <file>list/result-list.ui</file>
    <file>results-page.ui</file>
    <file>side-card.ui</file>
    <file>summary.ui</file>
    <file>window.ui</file>
    <file>style.css</file>
    <file>style-dark.css</file>
    <file>style-hc.css</file>
    <file alias="icons/scalable/actions/tare-swap-symbolic.svg">icons/tare-swap-symbolic.svg</file>
    <file alias="icons/scalable/apps/app.tare.Tare.svg">icons/hicolor/scalable/apps/app.tare.Tare.svg</file>
    <file alias="icons/scalable/apps/app.tare.Tare-symbolic.svg">icons/hicolor/symbolic/apps/app.tare.Tare-symbolic.svg</file>
  </gresource>
</gresources>
