foreach name : ['range', 'statistics', 'trials', 'tune']
  test(
    name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      dependencies: [support_dep, search_dep],
      build_by_default: false,
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'search',
    timeout: 120,
  )
endforeach

test(
  'commands',
  python,
  args: ['-B', files('test_commands.py'), steerlab_cli],
  env: {
    'PYTHONPATH': meson.project_source_root() / 'tests/cli',
    'SANITIZED': (get_option('b_sanitize') != 'none').to_string(),
  },
  suite: 'search',
  timeout: 300,
)

bench_programs += executable(
  'bench-search',
  'bench-search.c',
  dependencies: [support_dep, search_dep],
  build_by_default: false,
)
