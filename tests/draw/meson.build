sheet_dep = declare_dependency(sources: 'sheet.c', include_directories: '.', dependencies: draw_dep)

foreach name : ['painter', 'shapes', 'view']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [support_dep, sheet_dep], build_by_default: false),
    env: test_env,
    protocol: 'tap',
    suite: 'draw',
    timeout: 300,
  )
endforeach

test(
  'render',
  python,
  args: ['-B', files('test_render.py'), steerlab_cli],
  env: {'PYTHONPATH': meson.current_source_dir() / '..' / 'cli'},
  suite: 'draw',
  timeout: 300,
)

bench_programs += executable('bench-draw', 'bench-draw.c', dependencies: [support_dep, draw_dep], build_by_default: false)
