core_sources += files(
  'caveat.c',
  'environment.c',
  'error.c',
  'merge.c',
  'parallel.c',
  'result-set.c',
  'run.c',
  'series.c',
  'spelling.c',
  'unit.c',
)
