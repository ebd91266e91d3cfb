analysis_lib = static_library(
  'ts-analysis',
  implicit_include_directories: false,
  sources: files(
  ),
  include_directories: src_include,
  dependencies: core_dep,
)
analysis_dep = declare_dependency(
  link_with: analysis_lib,
  include_directories: src_include,
  dependencies: core_dep,
)
