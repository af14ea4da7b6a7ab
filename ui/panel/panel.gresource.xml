<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/steerlab/panel">
    <file>card.ui</file>
    <file>group-page.ui</file>
    <file>panel.css</file>
    <file>setting-row.ui</file>
    <file>state-editor.ui</file>
  </gresource>
</gresources>
