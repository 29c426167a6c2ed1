bench_history = executable('bench-history', 'bench-history.c', dependencies: support_dep)
benchmark('history', bench_history, args: tare_program, timeout: 1200, verbose: true)
