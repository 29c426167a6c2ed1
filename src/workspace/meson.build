core_sources += files(
  'import.c',
  'keep.c',
  'project.c',
  'sides.c',
  'source.c',
  'workspace.c',
  'config/config.c',
  'config/ini.c',
  'demo/demo-data.c',
  'demo/demo.c',
  'session/fingerprint.c',
  'session/watcher.c',
)
