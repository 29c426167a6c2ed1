core_sources += files(
  'config.c',
  'demo-data.c',
  'demo.c',
  'import.c',
  'ini.c',
  'keep.c',
  'project.c',
  'sides.c',
  'source.c',
  'translation.c',
  'workspace.c',
)
