ui_resources = gnome.compile_resources('tare-resources', 'tare.gresource.xml', c_name: 'tare',
  source_dir: ['.', meson.project_source_root() / 'data'])
