window_driver = files('../support/window-driver.c')
window_env = test_env
window_env.set('GSK_RENDERER', 'cairo')
window_env.set('GDK_DEBUG', 'gl-disable')
window_env.set('GDK_BACKEND', 'x11')
window_env.set('GIO_USE_VFS', 'local')
window_env.set('GSETTINGS_SCHEMA_DIR', meson.project_build_root() / 'data')

# Each of these takes the keyboard focus, so they run one at a time.
test(
  'window',
  executable(
    'test-window',
    ['test-window.c', scratch_run, window_driver],
    include_directories: '..',
    dependencies: app_dep,
  ),
  depends: compiled_schemas,
  env: window_env,
  is_parallel: false,
  protocol: 'tap',
  suite: 'window',
  timeout: 300,
)

# Debian's own Python is the one that has PyGObject.
test(
  'desktop-session',
  find_program('/usr/bin/python3', 'python3'),
  args: [files('test_session.py'), thunkscope],
  depends: compiled_schemas,
  env: window_env,
  is_parallel: false,
  suite: 'window',
  timeout: 300,
)
