# test_controls.py runs this.
audited_gui = executable('audited-gui', 'audited-gui.c', dependencies: widgets_dep)

gui_tests = [
  'test_bisect_dialog',
  'test_confirm',
  'test_cause',
  'test_controls',
  'test_detail',
  'test_dialogs',
  'test_everyday',
  'test_export_preview',
  'test_figures',
  'test_folds',
  'test_history',
  'test_list',
  'test_loop',
  'test_measure_dialog',
  'test_ranking',
  'test_rules',
  'test_server',
  'test_sides',
  'test_trend_page',
  'test_watching',
]

# They start first, so that in CI their waiting overlaps with the linters.
foreach name : gui_tests
  test(name.replace('test_', 'gui-'), python, args: [pytest_args, files(name + '.py')],
    depends: [programs, audited_gui], env: test_env, protocol: 'tap', suite: 'gui', timeout: 900, priority: 1)
endforeach
