levels_dep = declare_dependency(
  link_with: static_library(
    'levels',
    'levels.c',
    'runs.c',
    c_args: '-O2',
    dependencies: support_dep,
    build_by_default: false,
  ),
  dependencies: support_dep,
)

foreach name : ['roadmap', 'routes', 'sight']
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    dependencies: [levels_dep, sim_dep],
    build_by_default: false,
  )
  test(name, program, env: test_env, protocol: 'tap', suite: 'routes', timeout: 300)
endforeach
