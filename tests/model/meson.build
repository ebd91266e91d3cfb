scratch_run = files('../support/scratch-run.c')

foreach name : ['notes', 'view-state']
  test(
    name,
    executable(
      'test-' + name,
      ['test-@0@.c'.format(name), scratch_run],
      include_directories: '..',
      dependencies: model_dep,
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'model',
    timeout: 120,
  )
endforeach
