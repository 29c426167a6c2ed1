# Built from the watcher's own sources, which keeps it free of GTK.
watcher_sources = files('../../src/gui/watch/fingerprint.c', '../../src/gui/watch/watcher.c')
test('gui-watcher',
  executable('test-watcher', 'test-watcher.c', watcher_sources, include_directories: core_includes,
    dependencies: gio_dep),
  env: unit_env, protocol: 'tap', suite: 'gui', timeout: 300)

test('gui-markdown-markup',
  executable('test-markdown-markup', 'test-markdown-markup.c', '../../src/gui/dialogs/markdown-markup.c',
    dependencies: core_dep),
  env: test_env, protocol: 'tap', suite: 'gui')

# test_controls.py runs this.
audited_gui = executable('audited-gui', 'audited-gui.c', dependencies: widgets_dep)

gui_tests = [
  'test_controls',
  'test_detail',
  'test_dialogs',
  'test_history',
  'test_list',
  'test_loop',
  'test_measure_dialog',
  'test_sides',
  'test_watching',
]

foreach name : gui_tests
  test(name.replace('test_', 'gui-'), python, args: [pytest_args, files(name + '.py')],
    depends: [programs, audited_gui], env: test_env, protocol: 'tap', suite: 'gui', timeout: 900)
endforeach
