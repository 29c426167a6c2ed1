core_sources += files(
  'contests.c',
  'families.c',
  'keys.c',
  'luck.c',
  'places.c',
  'ranking.c',
  'variants.c',
)
