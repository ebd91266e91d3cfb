test('translations', find_program('check-translations'), args: meson.project_source_root(), env: test_env, suite: 'desktop')

# Each of the rest is left out where its validator is not installed.

desktop_file_validate = find_program('desktop-file-validate', required: false, disabler: true)
test('desktop-entry', desktop_file_validate, args: desktop_entry, suite: 'desktop')

appstreamcli = find_program('appstreamcli', required: false, disabler: true)
test('appstream', appstreamcli, args: ['validate', '--no-net', '--explain', metainfo], suite: 'desktop')

if find_program('update-mime-database', required: false).found() and find_program('gio', required: false).found()
  test(
    'mime-types',
    find_program('check-mime-types'),
    args: [mime_types, meson.current_source_dir() / '..' / 'fixtures' / 'seeds'],
    env: test_env,
    suite: 'desktop',
  )
endif
