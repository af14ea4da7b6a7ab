jansson_dep = dependency('jansson', version: '>= 2.14', include_type: 'system')
data_dir = meson.project_source_root() / 'data'

library_resources = gnome.compile_resources(
  'library-resources',
  'library.gresource.xml',
  source_dir: data_dir,
  c_name: 'library',
)

scene_dep = declare_dependency(
  link_with: static_library(
    'scene',
    'address.c',
    'assign.c',
    'check.c',
    'edit-parts.c',
    'edit-preset.c',
    'edit-states.c',
    'edit-take.c',
    'edit-units.c',
    'edit-variants.c',
    'edit.c',
    'file.c',
    'json.c',
    'library.c',
    'obstacle-formats.c',
    'obstacle.c',
    'owners.c',
    'point-list.c',
    'read-preset.c',
    'read-scene.c',
    'read-states.c',
    'read-take.c',
    'read-values.c',
    'read-variants.c',
    'replace.c',
    'scene.c',
    'settings.c',
    'table-behaviors.c',
    'table.c',
    'take.c',
    'text-numbers.c',
    'text.c',
    'tile-size.c',
    'variants.c',
    'write-values.c',
    'write.c',
    library_resources,
    dependencies: [base_dep, jansson_dep],
  ),
  dependencies: base_dep,
)

shared_data_dir = get_option('datadir') / meson.project_name()
install_subdir(data_dir / 'scenes', install_dir: shared_data_dir)
install_subdir(data_dir / 'presets', install_dir: shared_data_dir)

subdir('describe')
