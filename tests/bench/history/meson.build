benchmark('history', executable('bench-history', 'bench-history.c', dependencies: support_dep),
  args: tare_program, timeout: 1200, verbose: true)
