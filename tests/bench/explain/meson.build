bench_explain = executable('bench-explain', 'bench-explain.c', dependencies: core_dep)
benchmark('explain', bench_explain, timeout: 600, verbose: true)
benchmark('explain-live', python, args: [files('live.py')], depends: programs, env: test_env, timeout: 900, verbose: true)

# live.py builds its own copy. This one is for the compiler's warnings and the linter.
executable('blocks', 'blocks.c')
