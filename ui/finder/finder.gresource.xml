<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/steerlab/finder">
    <file>answer-card.ui</file>
    <file>finder.css</file>
    <file>page.ui</file>
    <file>sweep-view.ui</file>
    <file>trials-view.ui</file>
    <file>view.ui</file>
  </gresource>
</gresources>
