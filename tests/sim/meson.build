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

sim_tests = ['arriving', 'avoiding', 'bodies', 'cases', 'crowds', 'formulas', 'moves', 'obstacles', 'shortcuts', 'states', 'traffic', 'world']

# It reads x86 instructions, and sanitizers turn vectorizing off.
is_x86_linux = host_machine.cpu_family() == 'x86_64' and host_machine.system() == 'linux'
if is_x86_linux and get_option('b_sanitize') == 'none'
  sim_tests += 'vectorized'
endif

foreach name : sim_tests
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    c_args: name == 'vectorized' ? ['-D_GNU_SOURCE'] : [],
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
