test_env = environment({
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'GSETTINGS_BACKEND': 'memory',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': 'en',
  'TS_CORPUS': meson.project_source_root() / '..' / 'shared' / 'corpus',
})

subdir('support')
subdir('unit')
subdir('fuzz')
subdir('desktop')
subdir('model')
subdir('cli')
subdir('window')
subdir('bench')
