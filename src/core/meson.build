core_lib = static_library(
  'ts-core',
  implicit_include_directories: false,
  sources: files(
    'command.c',
    'error.c',
    'heap.c',
    'native.c',
    'note.c',
    'output.c',
    'run.c',
    'string-pool.c',
    'symbol-name.c',
    'timeline.c',
    'tree.c',
    'units.c',
  ),
  include_directories: src_include,
  dependencies: gio_dep,
)
core_dep = declare_dependency(
  link_with: core_lib,
  include_directories: src_include,
  dependencies: gio_dep,
)
