cli_tests = [
  'test_bad_input',
  'test_calibrated',
  'test_captures',
  'test_ci_manual',
  'test_corpus_readers',
  'test_demo',
  'test_error_rates',
  'test_flatpak',
  'test_go',
  'test_harnesses',
  'test_import',
  'test_limits',
  'test_manual',
  'test_measure',
  'test_measure_against',
  'test_measure_stopping',
  'test_methods',
  'test_report_expected',
  'test_report_markdown',
  'test_report_output',
  'test_report_text',
  'test_store',
  'test_store_reliability',
  'test_translation',
  'test_unity_output',
  'test_usage',
  'test_verdicts',
]

foreach name : cli_tests
  test(name.replace('test_', 'cli-'), python, args: [pytest_args, files(name + '.py')],
    depends: programs, env: test_env, protocol: 'tap', suite: 'cli', timeout: 900)
endforeach
