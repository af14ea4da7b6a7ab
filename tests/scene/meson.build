fixtures_dep = declare_dependency(
  link_with: static_library('fixtures', 'fixtures.c', dependencies: scene_dep, build_by_default: false),
  dependencies: [support_dep, export_dep, search_dep],
)

foreach name, extra_sources : {
  'address': [],
  'edit': [],
  'fuzz': ['fuzz.c'],
  'library': [],
  'presets': [],
  'read': [],
  'text': [],
  'write': [],
}
  test(
    name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      extra_sources,
      c_args: '-D_DEFAULT_SOURCE',
      dependencies: fixtures_dep,
      build_by_default: false,
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'scene',
    timeout: 120,
  )
endforeach

test('schema', python, args: [files('test_schema.py'), schemas, settings_page], suite: 'scene')

# For a long run, set up with CC=clang -Db_sanitize=address,undefined -Db_lundef=false
# -Dc_args=-fsanitize=fuzzer-no-link. Start from copies of format-1/, options/ and data/scenes/.
# At its end it reports 48 KiB or so as leaked: the tables of names that GLib outgrew.
if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  executable('fuzz', 'fuzz.c', dependencies: fixtures_dep, link_args: '-fsanitize=fuzzer')
endif
