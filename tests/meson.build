python = find_program('/usr/bin/python3', 'python3')

test_env = environment({
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'LC_ALL': 'C.UTF-8',
  'PYTHONDONTWRITEBYTECODE': '1',
  'TARE_BUILD_DIR': meson.project_build_root(),
})

support_include = include_directories('.')
support = static_library('test-support', run_command(list_files, '*.c', 'support', check: true).stdout().split(),
  include_directories: [core_includes, support_include], dependencies: core_libraries)
support_dep = declare_dependency(link_with: support, include_directories: support_include, dependencies: core_dep)

foreach source : run_command(list_files, 'test-*.c', 'unit', check: true).stdout().split()
  name = source.replace('unit/', '').replace('/test-', '-').replace('.c', '')
  test(name, executable('test-' + name, source, dependencies: support_dep),
    env: test_env, protocol: 'tap', suite: 'unit', timeout: 300)
endforeach

foreach suite : get_option('gui') ? ['cli', 'gui'] : ['cli']
  foreach source : run_command(list_files, 'test_*.py', suite, check: true).stdout().split()
    test(source.replace('/test_', '-').replace('.py', ''), python,
      args: ['-m', 'pytest', '--tap', '-p', 'no:terminal', files(source)],
      depends: programs, env: test_env, protocol: 'tap', suite: suite, timeout: 900)
  endforeach
endforeach

if get_option('gui')
  subdir('gui')
endif
subdir('fuzz')
subdir('bench')
