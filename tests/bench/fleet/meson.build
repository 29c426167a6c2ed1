fleet_load = executable('fleet-load', 'load.c', dependencies: gio_dep)

benchmark('fleet', python, args: [files('run.py')], depends: [programs, fleet_load], env: test_env, timeout: 900,
  verbose: true)
