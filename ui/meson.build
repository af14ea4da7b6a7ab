ui_dep = declare_dependency(
  include_directories: include_directories('.'),
  dependencies: [
    dependency('gtk4', version: '>= 4.8', include_type: 'system'),
    dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
    plot_dep,
    export_dep,
  ],
)

# A folder includes only the folders above it. The last one links the program.
ui_sources = []
subdir('common')
subdir('document')
subdir('canvas')
subdir('workbench')
subdir('panel')
subdir('importer')
subdir('exporter')
subdir('analysis')
subdir('finder')
subdir('shell')
