executable('workloads', 'workloads.c', dependencies: gio_dep)
benchmark('trust', executable('trust', 'main.c', 'sources.c', dependencies: support_dep),
  args: files('recording.txt.gz'), timeout: 600, verbose: true)
