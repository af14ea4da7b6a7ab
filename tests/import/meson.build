test(
  'import',
  python,
  args: ['-B', files('test_import.py'), steerlab_cli],
  env: {'PYTHONPATH': meson.project_source_root() / 'tests/cli'},
  suite: 'import',
  timeout: 180,
)

test(
  'outline',
  executable(
    'test-outline',
    'test-outline.c',
    dependencies: import_dep,
    build_by_default: false,
  ),
  protocol: 'tap',
  suite: 'import',
)

test(
  'damage',
  executable('test-damage', 'test-damage.c', dependencies: import_dep, build_by_default: false),
  protocol: 'tap',
  suite: 'import',
  timeout: 120,
)
