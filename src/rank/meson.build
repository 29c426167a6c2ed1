core_sources += files(
  'contests.c',
  'families.c',
  'keys.c',
  'luck.c',
  'members.c',
  'names.c',
  'places.c',
  'ranking.c',
  'variants.c',
)
