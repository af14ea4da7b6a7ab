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

hash_runs = executable(
  'hash-runs',
  'hash-runs.c',
  dependencies: [film_dep, lab_dep],
  build_by_default: false,
)
test('same-bytes', python, args: [files('test_same_bytes.py'), hash_runs], suite: 'sim', timeout: 300)
