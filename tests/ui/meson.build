foreach name : ['background-task', 'document', 'editor', 'timing', 'typed-number']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [support_dep, sheet_dep, window_dep], build_by_default: false),
    env: test_env,
    protocol: 'tap',
    suite: 'ui',
    timeout: 300,
  )
endforeach

player = executable(
  'test-player',
  'test-player.c',
  dependencies: [support_dep, window_dep],
  link_args: '-Wl,--wrap=world_step,--wrap=g_get_monotonic_time',
  build_by_default: false,
)
test('player', player, env: test_env, protocol: 'tap', suite: 'ui')

window_env = {
  'STEERLAB': steerlab.full_path(),
  'STEERLAB_CLI': steerlab_cli.full_path(),
  'PYTHONDONTWRITEBYTECODE': '1',
}

foreach name : ['tuning', 'states', 'files', 'canvas', 'export', 'analysis', 'search', 'import', 'wayland']
  test(
    'window-' + name,
    python,
    args: files('test_' + name + '.py'),
    depends: [steerlab, steerlab_cli],
    env: window_env,
    timeout: 1200,
    suite: 'ui',
  )
endforeach

monkey = executable(
  'test-monkey',
  'test-monkey.c',
  dependencies: window_dep,
  link_args: '-Wl,--wrap=file_dialog_show,--wrap=help_show,--wrap=scene_thumbnail',
  build_by_default: false,
)
# It is the longest test, so it starts first.
test(
  'window-monkey',
  python,
  args: [files('desktop.py'), monkey],
  env: window_env,
  priority: 1,
  timeout: 1800,
  suite: 'ui',
)
