# The only part that tare itself needs, for the help of `tare serve`.
serve_options = files('options.c')

if soup_dep.found()
  fleet_sources = files(
    'clickhouse.c',
    'connections.c',
    'http.c',
    'inbox.c',
    'log.c',
    'outbox.c',
    'queries.c',
    'remote.c',
    'server.c',
    'uploads.c',
    'writer.c',
  )
  fleet_libraries = [core_dep, soup_dep]

  kafka_dep = dependency('rdkafka', version: '>= 2.0', include_type: 'system', required: get_option('kafka'))
  if kafka_dep.found()
    fleet_sources += files('kafka.c')
    fleet_libraries += declare_dependency(dependencies: kafka_dep, compile_args: '-DTARE_HAS_KAFKA')
  endif

  fleet = static_library('tare-fleet', fleet_sources, serve_options, dependencies: fleet_libraries)
  fleet_dep = declare_dependency(link_with: fleet, dependencies: fleet_libraries)
endif
