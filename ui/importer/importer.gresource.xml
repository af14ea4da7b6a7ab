<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/steerlab/importer">
    <file>dialog.ui</file>
  </gresource>
</gresources>
