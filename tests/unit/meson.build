# Each name is a program, test-NAME.c.
core_tests = [
  'symbol-name',
  'units',
]

formats_tests = [
  'eventlog',
  'heap-corpus',
  'hp',
  'input',
  'loader',
  'pairing',
  'json-report',
  'native-profile',
  'os-time',
  'reports',
  'rts-stats',
  'time-report',
]

analysis_tests = [
  'join-corpus',
  'comparison',
  'outline',
  'profile',
  'slice',
  'slice-properties',
  'source',
]

diagnosis_tests = [
  'diagnosis',
  'glossary',
  'shapes',
]

render_tests = [
  'chart',
  'export',
  'flame',
  'flow',
  'peaks',
  'text',
  'theme',
]

foreach name : core_tests + formats_tests + analysis_tests + diagnosis_tests + render_tests
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), include_directories: '..', dependencies: [support_dep, formats_dep, render_dep, json_dep]),
    env: test_env,
    protocol: 'tap',
    suite: 'unit',
    timeout: 300,
  )
endforeach
