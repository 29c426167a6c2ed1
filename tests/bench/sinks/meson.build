benchmark('sinks', python, args: [files('run.py')], depends: programs, env: test_env, timeout: 900, verbose: true)
