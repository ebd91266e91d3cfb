model_lib = static_library(
  'ts-model',
  implicit_include_directories: false,
  sources: files(
    'band-rows.c',
    'choice.c',
    'commands.c',
    'document.c',
    'excerpt.c',
    'notes-file.c',
    'notes-json.c',
    'notes.c',
    'opener.c',
    'row-list.c',
    'run-identity.c',
    'scene.c',
    'settings.c',
    'view-state.c',
    'work.c',
  ),
  include_directories: src_include,
  dependencies: [formats_dep, analysis_dep, json_dep],
)
model_dep = declare_dependency(
  link_with: model_lib,
  include_directories: src_include,
  dependencies: [formats_dep, analysis_dep, json_dep],
)
