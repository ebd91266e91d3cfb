ui_resources = gnome.compile_resources(
  'resources',
  'thunkscope.gresource.xml',
  source_dir: ['.', '../data'],
  c_name: 'ts',
)
