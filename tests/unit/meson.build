unit_tests = [
  'base/test-decimal',
  'compare/test-notes',
  'compare/test-policy',
  'compare/test-properties',
  'formats/test-encoding',
  'formats/test-export',
  'formats/test-folders',
  'formats/test-json',
  'formats/test-numbers',
  'formats/test-run-summaries',
  'formats/test-tables',
  'formats/test-unity-json',
  'formats/test-xml',
  'measure/test-slot',
  'measure/test-times',
  'measure/test-words',
  'model/test-identity',
  'model/test-merge',
  'model/test-unit',
  'plot/test-awkward',
  'plot/test-export',
  'plot/test-scale',
  'plot/test-scene',
  'plot/test-ticks',
  'plot/test-views',
  'stats/test-density',
  'stats/test-moments',
  'stats/test-order',
  'store/test-baselines',
  'store/test-collection',
  'store/test-history',
  'store/test-kill',
  'store/test-round-trip',
  'vcs/test-checkout',
  'vcs/test-code',
  'wording/test-wording',
  'workspace/test-config',
  'workspace/test-demo',
  'workspace/test-experiment',
  'workspace/test-project',
  'workspace/test-sides',
  'workspace/test-watcher',
]

# An experiment looks for it beside the program that runs it.
unit_stopwatch = executable('tare-stopwatch', '../../src/stopwatch/main.c', include_directories: core_includes)

foreach path : unit_tests
  name = path.replace('/test-', '-')
  test(name, executable('test-' + name, path + '.c', dependencies: support_dep),
    depends: unit_stopwatch, env: unit_env, protocol: 'tap', suite: 'unit', timeout: 300)
endforeach
