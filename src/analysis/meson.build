analysis_lib = static_library(
  'ts-analysis',
  implicit_include_directories: false,
  sources: files(
    'diagnosis.c',
    'diagnosis/memory-model.c',
    'diagnosis/memory-sections.c',
    'diagnosis/native-sections.c',
    'diagnosis/profile-sections.c',
    'diagnosis/section.c',
    'diagnosis/setup.c',
    'diagnosis/time-sections.c',
    'diagnosis/time-split.c',
    'finding.c',
    'glossary.c',
    'glossary/citation.c',
    'glossary/entries.c',
  ),
  include_directories: src_include,
  dependencies: core_dep,
)
analysis_dep = declare_dependency(
  link_with: analysis_lib,
  include_directories: src_include,
  dependencies: core_dep,
)
