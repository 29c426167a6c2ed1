project('tare', 'c',
  version: '1.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

app_id = 'app.tare.Tare'

config = configuration_data()
config.set_quoted('TARE_APP_ID', app_id)
config.set_quoted('TARE_VERSION', meson.project_version())
config.set_quoted('TARE_LOCALEDIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('TARE_LIBEXECDIR', get_option('prefix') / get_option('libexecdir'))
configure_file(output: 'config.h', configuration: config)

# The API floor is Debian 12: anything newer fails to compile, even against newer libraries.
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="tare"',
  '-DG_LOG_DOMAIN="Tare"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wimplicit-fallthrough',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wredundant-decls',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
    # Fused multiply-add would make intervals differ between processors.
    '-ffp-contract=off',
  ),
  language: 'c',
)

if get_option('fuzzers')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

gio_dep = dependency('gio-unix-2.0', version: '>= 2.74', include_type: 'system')
json_dep = dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system')
sqlite_dep = dependency('sqlite3', version: '>= 3.37', include_type: 'system')
gsl_dep = dependency('gsl', version: '>= 2.7', include_type: 'system')
git_dep = dependency('libgit2', version: '>= 1.5', include_type: 'system')
pangocairo_dep = dependency('pangocairo', include_type: 'system')
soup_dep = dependency('libsoup-3.0', version: '>= 3.2', include_type: 'system', required: get_option('fleet'))
png_dep = dependency('libpng', version: '>= 1.6', include_type: 'system')
threads_dep = dependency('threads')
math_dep = cc.find_library('m')
if get_option('gui')
  gtk_dep = dependency('gtk4', version: '>= 4.8', include_type: 'system')
  adwaita_dep = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
endif

root_include = include_directories('.')

subdir('data')
subdir('po')
if get_option('gui')
  subdir('ui')
endif
subdir('src')

# Declared here so that both programs land side by side at the top of the build folder.
tare_program = executable('tare', cli_sources, serve_options, dependencies: core_dep, install: true)
stopwatch_sources = files('src/stopwatch/activity.c', 'src/stopwatch/main.c')

programs = [
  tare_program,
  executable('tare-stopwatch', stopwatch_sources, include_directories: core_includes,
    install: true, install_dir: get_option('libexecdir')),
]
if soup_dep.found()
  programs += executable('tare-serve', 'src/fleet/main.c', dependencies: fleet_dep,
    install: true, install_dir: get_option('libexecdir'))
endif
if get_option('gui')
  programs += executable('tare-gui', 'src/gui/main.c', dependencies: widgets_dep, install: true)
  programs += schemas
endif

alias_target('programs', programs + catalogs)

subdir('data/manual')

if get_option('tests')
  subdir('tests')
endif
