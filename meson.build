project(
  'thunkscope', 'c',
  version: '0.1.0',
  license: 'BSD-3-Clause',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')
app_id = 'io.github.thunkscope.Thunkscope'

gio_dep = [dependency('gio-2.0', version: '>= 2.74'), dependency('gio-unix-2.0'), cc.find_library('m')]
json_dep = dependency('json-glib-1.0', version: '>= 1.6')
cairo_dep = [dependency('cairo'), dependency('pangocairo')]
gtk_dep = dependency('gtk4', version: '>= 4.8')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="thunkscope"',
  '-DGETTEXT_PACKAGE="thunkscope"',
  '-DTS_APP_ID="@0@"'.format(app_id),
  '-DTS_VERSION="@0@"'.format(meson.project_version()),
  '-DTS_LOCALEDIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  language: 'c',
)

subdir('data')
subdir('ui')
subdir('po')
subdir('src')
subdir('tests')
