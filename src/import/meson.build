import_dep = declare_dependency(
  link_with: static_library(
    'import',
    'apply.c',
    'ldtk.c',
    'level.c',
    'load.c',
    'outline.c',
    'reader.c',
    'shape.c',
    'tiled-data.c',
    'tiled-xml.c',
    'tiled.c',
    dependencies: [scene_dep, jansson_dep, dependency('libzstd', include_type: 'system')],
  ),
  dependencies: scene_dep,
)
