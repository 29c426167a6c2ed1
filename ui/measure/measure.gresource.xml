<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<gresources>
  <gresource prefix="/app/tare/Tare/measure">
    <file alias="measure-dialog.ui" preprocess="xml-stripblanks">measure/measure-dialog.ui</file>
    <file alias="measure-form.ui" preprocess="xml-stripblanks">measure/measure-form.ui</file>
  </gresource>
</gresources>
