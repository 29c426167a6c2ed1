core_sources += files(
  'ancestry.c',
  'checkout.c',
  'code.c',
  'libgit2.c',
  'lineage.c',
  'listing.c',
  'not-code.c',
)
