film_dep = declare_dependency(
  link_with: static_library(
    'film',
    'film.c',
    'random-scene.c',
    dependencies: support_dep,
    build_by_default: false,
  ),
  dependencies: support_dep,
)

foreach name : ['arriving', 'avoiding', 'bodies', 'cases', 'crowds', 'formulas', 'moves', 'obstacles', 'shortcuts', 'states', 'traffic', 'world']
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    dependencies: [film_dep, sim_dep],
    build_by_default: false,
  )
  test(name, program, env: test_env, protocol: 'tap', suite: 'sim', timeout: 300)
endforeach

hash_runs = [
  'any',
  executable('hash-runs', 'hash-runs.c', dependencies: [film_dep, lab_dep], build_by_default: false),
]
# Sanitizers turn vectorizing off, so under them the widths would all be the same code.
if has_target_clones and get_option('b_sanitize') == 'none'
  foreach flag : ['sse2', 'avx2', 'avx512f']
    hash_runs += flag
    hash_runs += executable(
      'hash-runs-' + flag,
      'hash-runs.c',
      sim_sources,
      meter_sources,
      c_args: [wide_args, '-DFIXED_TARGET="@0@"'.format(flag)],
      dependencies: film_dep,
      build_by_default: false,
    )
  endforeach
endif
test('same-bytes', python, args: [files('test_same_bytes.py'), hash_runs], suite: 'sim', timeout: 300)
