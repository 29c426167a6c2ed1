<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<gresources>
  <gresource prefix="/app/tare/Tare">
    <file>detail/detail.css</file>
    <file preprocess="xml-stripblanks">detail/detail-pane.ui</file>
    <file preprocess="xml-stripblanks">detail/intervals.ui</file>
    <file preprocess="xml-stripblanks">detail/viewer.ui</file>
  </gresource>
</gresources>
