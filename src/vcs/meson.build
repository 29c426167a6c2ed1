core_sources += files(
  'checkout.c',
  'code.c',
  'lineage.c',
  'listing.c',
  'not-code.c',
)
