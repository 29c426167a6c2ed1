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

pytest_args = ['-m', 'pytest', '--tap', '-p', 'no:terminal']

subdir('support')
subdir('unit')
subdir('cli')
if get_option('gui')
  subdir('gui')
endif
subdir('fuzz')
subdir('bench')
