executable(
  'bench-window',
  ['bench-window.c', window_driver],
  include_directories: '..',
  dependencies: app_dep,
)
