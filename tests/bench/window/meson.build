if get_option('gui')
  window_benchmarks = [
    executable('empty-window', 'empty-window.c', 'frames.c', dependencies: [gtk_dep, adwaita_dep]),
    executable('window-scenarios', 'scenarios.c', 'frames.c', dependencies: widgets_dep),
  ]
  run_target('bench-window', command: [python, '-B', files('run.py'), meson.current_build_dir()],
    depends: [window_benchmarks, bench_explain, bench_history])
endif
