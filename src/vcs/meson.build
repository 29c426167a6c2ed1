core_sources += files(
  'checkout.c',
  'code.c',
  'listing.c',
  'not-code.c',
)
