python = find_program('/usr/bin/python3', 'python3')

test_env = environment({
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'PYTHONDONTWRITEBYTECODE': '1',
  'TARE_BUILD_DIR': meson.project_build_root(),
})

unit_env = test_env
unit_env.set('ASAN_OPTIONS', 'fast_unwind_on_malloc=0:malloc_context_size=6')
unit_env.set('LSAN_OPTIONS',
  'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'unit' / 'leaks.supp')

pytest_args = ['-m', 'pytest', '--tap', '-p', 'no:terminal']

subdir('support')
subdir('unit')
subdir('cli')
if get_option('gui')
  subdir('gui')
endif
subdir('fuzz')
subdir('bench')
