project(
  'steerlab',
  'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
gnome = import('gnome')

python = find_program(
  run_command('data/packaging/find-python', check: true).stdout().strip(),
  native: true,
)

app_id = 'app.steerlab.Steerlab'
config = configuration_data()
config.set_quoted('APP_ID', app_id)
config.set_quoted('VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('LOCALEDIR', get_option('prefix') / get_option('localedir'))
configure_file(output: 'config.h', configuration: config)

# A fused multiply-add rounds differently, and a run must give the same bytes on every CPU.
add_project_arguments(
  '-ffp-contract=off',
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  '-Wshadow',
  '-Wmissing-prototypes',
  '-Wformat=2',
  '-DG_LOG_DOMAIN="Steerlab"',
  '-DGETTEXT_PACKAGE="@0@"'.format(meson.project_name()),
  language: 'c',
)

base_dep = declare_dependency(
  include_directories: include_directories('.', 'src'),
  dependencies: [
    dependency('gio-2.0', version: '>= 2.74', include_type: 'system'),
    cc.find_library('m', required: false),
  ],
)

# The programs that "./run bench" builds; folders of tests add theirs.
bench_programs = []

subdir('data/windows')
subdir('src')
if get_option('window')
  subdir('ui')
endif
subdir('data')
if get_option('tests')
  subdir('tests')
  subdir('tests/install')

  # For a build with -Db_sanitize=address,undefined: meson test --setup sanitize
  add_test_setup(
    'sanitize',
    timeout_multiplier: 5,
    env: {
      'G_SLICE': 'always-malloc',
      'STEERLAB_TEST_PATIENCE': '450',
      'ASAN_OPTIONS': 'detect_leaks=1',
      'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
      'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@/tests/library-leaks.supp"'.format(
        meson.project_source_root(),
      ),
    },
  )
endif

manual_dir = get_option('datadir') / 'doc' / meson.project_name()
install_data('LICENSE', install_dir: manual_dir)
install_subdir('docs', install_dir: manual_dir)
