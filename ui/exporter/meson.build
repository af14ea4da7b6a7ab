ui_sources += files('dialog.c', 'exporter.c', 'link-bar.c', 'preview.c', 'source.c')
ui_sources += gnome.compile_resources(
  'exporter-resources',
  'exporter.gresource.xml',
  c_name: 'exporter',
)
