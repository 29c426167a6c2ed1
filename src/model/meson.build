core_sources += files(
  'caveat.c',
  'environment.c',
  'merge.c',
  'result-set.c',
  'run.c',
  'series.c',
  'unit.c',
)
