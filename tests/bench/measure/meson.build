spin = executable('spin', 'spin.c')

benchmark('measure', python, args: [files('run.py')], depends: [programs, spin], env: test_env, timeout: 3600,
  verbose: true)
