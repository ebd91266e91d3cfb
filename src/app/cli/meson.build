cli_lib = static_library(
  'ts-cli',
  implicit_include_directories: false,
  sources: files(
    'cli.c',
    'command-check.c',
    'command-compare.c',
    'command-explain.c',
    'command-export.c',
    'command-summary.c',
    'console.c',
    'figure.c',
    'json.c',
    'options.c',
    'page.c',
    'subject.c',
    'summary-text.c',
  ),
  include_directories: src_include,
  dependencies: [formats_dep, model_dep, render_dep, json_dep],
)
cli_dep = declare_dependency(
  link_with: cli_lib,
  include_directories: src_include,
  dependencies: [formats_dep, model_dep, render_dep, json_dep],
)
