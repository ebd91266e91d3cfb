# Each name is a file, test_NAME.py, that runs the program as a user would.
cli_tests = [
  'check',
  'compare',
  'corpus',
  'environment',
  'export',
  'polish',
  'summary',
  'usage',
]

python = find_program('python3')
foreach name : cli_tests
  test(
    'cli-' + name,
    python,
    args: ['-B', files('test_@0@.py'.format(name)), thunkscope],
    depends: catalogues[0],
    env: test_env,
    suite: 'cli',
    timeout: 900,
  )
endforeach
