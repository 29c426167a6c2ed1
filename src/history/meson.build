core_sources += files(
  'findings.c',
  'history.c',
  'timeline.c',
  'trend.c',
)
