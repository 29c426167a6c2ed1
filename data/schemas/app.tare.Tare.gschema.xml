<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<schemalist gettext-domain="tare">
  <schema id="app.tare.Tare" path="/app/tare/Tare/">
    <key name="window-size" type="(ii)">
      <default>(1280, 820)</default>
      <summary>Window size</summary>
      <description>The width and height of the window that was closed last.</description>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Window maximized</summary>
      <description>Whether the window that was closed last was maximized.</description>
    </key>
    <key name="english-reports" type="b">
      <default>false</default>
      <summary>Reports in English</summary>
      <description>Whether Markdown is copied and saved in English, whatever the language of the desktop.</description>
    </key>
    <key name="server-address" type="s">
      <default>''</default>
      <summary>Server address</summary>
      <description>The server whose builds were compared last. It is offered again, but not contacted unasked.</description>
    </key>
  </schema>
</schemalist>
