test(
  'fuzz-replay',
  executable('test-replay', 'test-replay.c', 'notes.c', 'profile.c', include_directories: '..', dependencies: model_dep),
  env: test_env,
  protocol: 'tap',
  suite: 'unit',
  timeout: 300,
)

# For each folder of tests/fixtures/seeds: what it runs, and how its inputs start.
fuzzers = {
  'hp': ['profile', 'JOB '],
  'eventlog': ['profile', 'hdrb'],
  'prof': ['profile', ''],
  'json': ['profile', '{'],
  'statistics': ['profile', ''],
  'native': ['profile', ''],
  'notes': ['notes', ''],
}

# Only ./dev fuzz builds them, with clang.
foreach name, fuzzer : fuzzers
  executable(
    'fuzz-' + name,
    'fuzzer.c',
    fuzzer[0] + '.c',
    c_args: ['-DTS_FUZZ_TARGET=ts_fuzz_' + fuzzer[0], '-DTS_FUZZ_MAGIC="@0@"'.format(fuzzer[1])],
    link_args: '-fsanitize=fuzzer',
    include_directories: '..',
    dependencies: model_dep,
    build_by_default: false,
  )
endforeach
