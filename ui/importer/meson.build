ui_sources += files('dialog.c', 'importer.c', 'level-watch.c', 'place.c')
ui_sources += gnome.compile_resources(
  'importer-resources',
  'importer.gresource.xml',
  c_name: 'importer',
)
ui_dep = declare_dependency(dependencies: [ui_dep, import_dep])
