render_lib = static_library(
  'ts-render',
  implicit_include_directories: false,
  sources: files(
  ),
  include_directories: src_include,
  dependencies: [analysis_dep, cairo_dep],
)
render_dep = declare_dependency(
  link_with: render_lib,
  include_directories: src_include,
  dependencies: [analysis_dep, cairo_dep],
)
