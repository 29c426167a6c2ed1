core_sources += files(
  'bootstrap.c',
  'density.c',
  'distributions.c',
  'median-bootstrap.c',
  'moments.c',
  'order.c',
  'quantiles.c',
  'screen.c',
  'sequential.c',
  'shape.c',
  'welch.c',
)
