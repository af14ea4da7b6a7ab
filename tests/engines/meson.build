foreach name : ['godot', 'example', 'unity']
  test(
    'engine-' + name,
    python,
    args: ['-B', files('test_' + name + '.py'), steerlab_cli],
    suite: 'engines',
    timeout: 600,
  )
endforeach
