test('translator', python, args: ['-B', files('test_translator.py')], suite: 'export', timeout: 300)
test(
  'export-template',
  executable('test-template', 'test-template.c', dependencies: [export_dep, jansson_dep]),
  suite: 'export',
)
test(
  'export-swarms',
  python,
  args: ['-B', files('test_swarms.py'), steerlab_cli],
  suite: 'export',
  timeout: 300,
)
test(
  'export-command',
  python,
  args: ['-B', files('test_command.py'), steerlab_cli],
  suite: 'export',
  timeout: 300,
)

# A test whose runtime is not installed says so, and counts as skipped.
foreach format : ['c', 'csharp', 'godot', 'js', 'lua']
  test(
    'parity-' + format,
    python,
    args: ['-B', files('test_parity.py'), steerlab_cli, format],
    suite: 'export',
    timeout: 900,
  )
endforeach

foreach engine : ['Scripts']
  test(
    'engine-' + engine.to_lower(),
    python,
    args: ['-B', files('test_engines.py'), steerlab_cli, engine],
    suite: 'export',
    timeout: 600,
  )
endforeach
