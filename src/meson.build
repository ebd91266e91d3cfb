# One static library for each layer. A layer can link only to those that it depends on.
src_include = include_directories('.')

subdir('core')
subdir('formats')
subdir('analysis')
subdir('render')
subdir('model')
subdir('views')
subdir('app')

thunkscope = executable(
  'thunkscope',
  app_sources,
  implicit_include_directories: false,
  dependencies: [app_dep, cli_dep],
  install: true,
)
