support_lib = static_library(
  'ts-test-support',
  implicit_include_directories: false,
  sources: files(
    'loading.c',
    'log-writer.c',
    'diagnose.c',
    'run-builder.c',
    'scene.c',
  ),
  include_directories: '..',
  dependencies: [formats_dep, render_dep],
)
support_dep = declare_dependency(link_with: support_lib, include_directories: '..')
