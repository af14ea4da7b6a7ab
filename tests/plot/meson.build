foreach name : ['chart', 'search-charts']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [support_dep, plot_dep], build_by_default: false),
    env: test_env,
    protocol: 'tap',
    suite: 'plot',
    timeout: 120,
  )
endforeach
