subdir('cli')

app_lib = static_library(
  'ts-app',
  implicit_include_directories: false,
  sources: [
    ui_resources,
    files(
      'appearance.c',
      'application.c',
      'window-actions.c',
      'window-open.c',
      'window.c',
    ),
  ],
  include_directories: src_include,
  dependencies: views_dep,
)
# Nothing refers to the resources by name, so the linker must be told to keep them.
app_dep = declare_dependency(link_whole: app_lib, dependencies: views_dep)

app_sources = files('main.c')
