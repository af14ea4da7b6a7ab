ui_sources += files(
  'apply-preset.c',
  'behavior-card.c',
  'card.c',
  'chooser.c',
  'field.c',
  'group-actions.c',
  'group-list.c',
  'group-page.c',
  'number-entry.c',
  'path-list.c',
  'picker.c',
  'rename.c',
  'scene-page.c',
  'setting-row.c',
  'slider.c',
)
ui_sources += gnome.compile_resources('panel-resources', 'panel.gresource.xml', c_name: 'panel')
