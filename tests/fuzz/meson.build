# With -Dfuzzers=true these are libFuzzer programs (see docs/limits.md). Otherwise they replay their seeds, and
# the inputs that once broke something, as tests.
result_seeds = ['inputs/results', '../data/captures', '../data/harnesses/recorded', '../data/harnesses/written',
  '../data/input', '../data/unity-output']
fuzz_targets = {
  'config': ['inputs/config'],
  'criterion': ['inputs/criterion'],
  'decoders': ['inputs/decoders', 'inputs/results'],
  'forced': result_seeds,
  'profiles': ['inputs/profiles'],
  'results': result_seeds,
}
if soup_dep.found()
  fuzz_targets += {'request': ['inputs/request']}
endif

foreach name, seeds : fuzz_targets
  sources = [name + '.c', 'target.c']
  libraries = name == 'request' ? [support_dep, fleet_dep] : support_dep
  if get_option('fuzzers')
    executable('fuzz-' + name, sources, dependencies: libraries, link_args: '-fsanitize=fuzzer')
  else
    folders = []
    foreach seed : seeds
      folders += meson.current_source_dir() / seed
    endforeach
    test('fuzz-' + name, executable('fuzz-' + name, sources, 'replay.c', dependencies: libraries),
      args: folders, env: test_env, protocol: 'tap', suite: 'fuzz', timeout: 300)
  endif
endforeach
