catalogues = i18n.gettext('thunkscope', preset: 'glib', args: ['--add-comments=Translators', '--no-location'])
