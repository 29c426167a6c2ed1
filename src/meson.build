core_includes = [root_include, include_directories('.')]
core_libraries = [gio_dep, json_dep, sqlite_dep, gsl_dep, git_dep, pangocairo_dep, png_dep, threads_dep, math_dep]

core_sources = []
subdir('base')
subdir('model')
subdir('stats')
subdir('formats')
subdir('store')
subdir('compare')
subdir('history')
subdir('rank')
subdir('vcs')
subdir('measure')
subdir('profile')
subdir('wording')
subdir('report')
subdir('plot')
subdir('workspace')

core = static_library('tare-core', core_sources, include_directories: core_includes, dependencies: core_libraries)
core_dep = declare_dependency(link_with: core, include_directories: core_includes, dependencies: core_libraries)

subdir('cli')
subdir('fleet')

if get_option('gui')
  subdir('gui')

  # A library, so that tests and benchmarks can build the real widgets. It is linked whole because nothing calls
  # the constructor that registers its resources.
  widget_libraries = [core_dep, gtk_dep, adwaita_dep]
  widgets = static_library('tare-widgets', widget_sources, ui_resources, dependencies: widget_libraries)
  widgets_dep = declare_dependency(link_whole: widgets, dependencies: widget_libraries)
endif
