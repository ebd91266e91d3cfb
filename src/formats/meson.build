formats_lib = static_library(
  'ts-formats',
  implicit_include_directories: false,
  sources: files(
    'input.c',
  ),
  include_directories: src_include,
  dependencies: core_dep,
)
formats_dep = declare_dependency(
  link_with: formats_lib,
  include_directories: src_include,
  dependencies: core_dep,
)
