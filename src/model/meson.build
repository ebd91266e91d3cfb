model_lib = static_library(
  'ts-model',
  implicit_include_directories: false,
  sources: files(
    'notes-file.c',
    'notes-json.c',
    'notes.c',
    'run-identity.c',
  ),
  include_directories: src_include,
  dependencies: [formats_dep, analysis_dep, json_dep],
)
model_dep = declare_dependency(
  link_with: model_lib,
  include_directories: src_include,
  dependencies: [formats_dep, analysis_dep, json_dep],
)
