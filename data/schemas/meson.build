schema = files(app_id + '.gschema.xml')
install_data(schema, install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')

# The program finds this copy when it runs from the build folder.
schemas = gnome.compile_schemas(build_by_default: true, depend_files: schema)
