core_sources += files(
  'caveat.c',
  'counterparts.c',
  'environment.c',
  'identity.c',
  'merge.c',
  'naming.c',
  'recording.c',
  'result-set.c',
  'run.c',
  'series.c',
  'stand-ins.c',
  'unit.c',
)
