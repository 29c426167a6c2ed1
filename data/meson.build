datadir = get_option('datadir')

if soup_dep.found()
  configure_file(input: 'systemd/tare-serve.service.in', output: '@BASENAME@',
    configuration: {'bindir': get_option('prefix') / get_option('bindir')}, install_dir: 'lib/systemd/system')
endif

if get_option('gui')
  subdir('schemas')

  desktop_file = i18n.merge_file(input: app_id + '.desktop.in', output: '@BASENAME@', type: 'desktop',
    po_dir: '../po', install: true, install_dir: datadir / 'applications')
  metainfo_file = i18n.merge_file(input: app_id + '.metainfo.xml.in', output: '@BASENAME@', type: 'xml',
    po_dir: '../po', install: true, install_dir: datadir / 'metainfo')
  install_subdir('icons', install_dir: datadir)

  # A validator is looked for when its test runs, since it may be installed after the build was set up.
  validate = ['-c', 'command -v "$0" >/dev/null || { echo "$0 is not installed"; exit 77; }; exec "$0" "$@"']
  foreach name, check : {
    'desktop-file-validate': [desktop_file],
    'appstreamcli': ['validate', '--no-net', '--explain', metainfo_file],
  }
    test(name, find_program('sh'), args: [validate, name, check], suite: 'data')
  endforeach

  # Icons are found without their cache, so its updater is optional.
  gnome.post_install(
    glib_compile_schemas: true,
    gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found(),
  )
endif

if soup_dep.found()
  install_subdir('clickhouse', install_dir: datadir / 'tare')
endif
