core_sources += files(
  'decimal.c',
  'error.c',
  'find-upward.c',
  'hash.c',
  'output-file.c',
  'parallel.c',
  'program-path.c',
  'remove-tree.c',
  'spelling.c',
  'spreadsheet-text.c',
  'terminal.c',
  'translation.c',
)
