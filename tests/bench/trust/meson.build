executable('workloads', 'workloads.c', dependencies: gio_dep)
benchmark('trust', executable('trust', 'main.c', 'sources.c', dependencies: support_dep),
  args: files('recording.txt.gz'), timeout: 600, verbose: true)

suite_sources = files('sources.c', 'suites.c')
benchmark('screen', executable('screen', 'screen.c', suite_sources, dependencies: support_dep),
  args: files('recording.txt.gz'), timeout: 600, verbose: true)
test('screen-rates', executable('test-screen-rates', 'test-screen-rates.c', suite_sources, dependencies: support_dep),
  args: files('recording.txt.gz'), env: unit_env, protocol: 'tap', suite: 'unit', timeout: 300)

benchmark('bisect', executable('bisect', 'bisect.c', 'sources.c', dependencies: support_dep),
  args: files('recording.txt.gz'), timeout: 600, verbose: true)

benchmark('change-points', executable('change-points', 'change-points.c', 'sources.c', dependencies: support_dep),
  args: files('recording.txt.gz'), timeout: 600, verbose: true)

benchmark('rank', executable('rank', 'rank.c', 'sources.c', dependencies: support_dep),
  args: files('recording.txt.gz'), timeout: 600, verbose: true)

benchmark('sequential', executable('sequential', 'sequential.c', 'sources.c', dependencies: support_dep),
  args: files('recording.txt.gz'), timeout: 600, verbose: true)
