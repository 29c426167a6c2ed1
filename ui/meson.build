ui_resources = []
foreach bundle : run_command(list_files, '*.gresource.xml', '.', check: true).stdout().split()
  name = fs.name(bundle).split('.')[0].underscorify()
  ui_resources += gnome.compile_resources(name + '-resources', bundle, c_name: name,
    source_dir: ['.', meson.project_source_root() / 'data'])
endforeach
