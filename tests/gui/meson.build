test('gui-watcher', executable('test-watcher', 'test-watcher.c', dependencies: widgets_dep),
  env: test_env, protocol: 'tap', suite: 'gui', timeout: 300)
