core_includes = [root_include, include_directories('.')]
core_libraries = [gio_dep, json_dep, sqlite_dep, gsl_dep, pangocairo_dep, threads_dep, math_dep]

core_sources = run_command(list_files, '*.c',
  'model', 'stats', 'formats', 'store', 'compare', 'measure', 'report', 'plot', 'workspace',
  check: true).stdout().split()

core = static_library('tare-core', core_sources, include_directories: core_includes, dependencies: core_libraries)
core_dep = declare_dependency(link_whole: core, include_directories: core_includes, dependencies: core_libraries)

cli_sources = files(run_command(list_files, '*.c', 'cli', check: true).stdout().split())

if get_option('gui')
  widget_sources = []
  foreach source : run_command(list_files, '*.c', 'gui', check: true).stdout().split()
    if source != 'gui/main.c'
      widget_sources += source
    endif
  endforeach
  # A library, so that tests and benchmarks can build the real widgets.
  widget_libraries = [core_dep, gtk_dep, adwaita_dep]
  widgets = static_library('tare-widgets', widget_sources, ui_resources, include_directories: core_includes,
    dependencies: [core_libraries, gtk_dep, adwaita_dep])
  widgets_dep = declare_dependency(link_whole: widgets, dependencies: widget_libraries)
endif
