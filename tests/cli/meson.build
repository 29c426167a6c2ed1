cli_tests = [
  'test_calibrated',
  'test_captures',
  'test_corpus_readers',
  'test_demo',
  'test_error_rates',
  'test_flatpak',
  'test_go',
  'test_harnesses',
  'test_import',
  'test_measure',
  'test_measure_against',
  'test_measure_stopping',
  'test_methods',
  'test_store',
  'test_store_reliability',
  'test_unity_output',
  'test_verdicts',
]

foreach name : cli_tests
  test(name.replace('test_', 'cli-'), python, args: [pytest_args, files(name + '.py')],
    depends: programs, env: test_env, protocol: 'tap', suite: 'cli', timeout: 900)
endforeach
