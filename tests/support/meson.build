support_sources = files(
  'judging.c',
  'noise.c',
  'plots.c',
  'reading.c',
  'repositories.c',
  'sets.c',
  'stores.c', 'windows.c',
)

support_include = include_directories('..')
support = static_library('test-support', support_sources, include_directories: support_include, dependencies: core_dep)
support_dep = declare_dependency(link_with: support, include_directories: support_include, dependencies: core_dep)
