# Built from the watcher's own sources, which keeps it free of GTK.
watcher_sources = files('../../src/gui/watch/fingerprint.c', '../../src/gui/watch/watcher.c')
test('gui-watcher',
  executable('test-watcher', 'test-watcher.c', watcher_sources, include_directories: core_includes,
    dependencies: gio_dep),
  env: test_env, protocol: 'tap', suite: 'gui', timeout: 300)

# test_controls.py runs this.
executable('audited-gui', 'audited-gui.c', dependencies: widgets_dep)
