core_sources += files(
  'trend.c',
)
