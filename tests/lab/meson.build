foreach name : ['differences', 'findings', 'forecast', 'goal', 'metrics', 'states', 'timeline']
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    dependencies: [film_dep, lab_dep],
    build_by_default: false,
  )
  test(name, program, env: test_env, protocol: 'tap', suite: 'lab', timeout: 600)
endforeach

foreach name : ['measure', 'recount']
  test(
    name,
    python,
    args: ['-B', files('test_@0@.py'.format(name)), steerlab_cli],
    env: {'PYTHONPATH': meson.project_source_root() / 'tests/cli'},
    suite: 'lab',
    timeout: 300,
  )
endforeach

bench_programs += executable(
  'bench-lab',
  'bench-lab.c',
  dependencies: [support_dep, lab_dep],
  build_by_default: false,
)
