ui_sources += files(
  'application.c',
  'autosave.c',
  'disk-watch.c',
  'draft.c',
  'file-lock.c',
  'gallery.c',
  'help.c',
  'keyboard.c',
  'pictures.c',
  'preset-files.c',
  'recent.c',
  'recovery.c',
  'shortcuts.c',
  'storage.c',
  'transport.c',
  'window-actions.c',
  'window.c',
)
ui_sources += gnome.compile_resources(
  'shell-resources',
  'shell.gresource.xml',
  source_dir: meson.project_source_root() / 'data',
  c_name: 'shell',
)

# What later releases deprecate is still the only way on the oldest that is supported.
ui_floor = ['-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8', '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2']

# The manual is read where it is installed, or else where the program was built.
manual_args = [
  '-DINSTALLED_MANUAL="@0@"'.format(
    get_option('prefix') / get_option('datadir') / 'doc' / meson.project_name() / 'docs',
  ),
  '-DSOURCE_MANUAL="@0@"'.format(meson.project_source_root() / 'docs'),
]

# Linked whole, since nothing refers to the resources by name. Tests link it too.
window_dep = declare_dependency(
  link_whole: static_library('window', ui_sources, dependencies: ui_dep, c_args: ui_floor + manual_args + ['-D_DEFAULT_SOURCE']),
  compile_args: ui_floor,
  dependencies: ui_dep,
)

steerlab = executable(
  'steerlab',
  'main.c',
  windows_resources,
  dependencies: window_dep,
  win_subsystem: 'windows',
  install: true,
)
