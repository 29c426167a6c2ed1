catalogs = i18n.gettext('tare', preset: 'glib', args: ['--add-comments=Translators', '--no-location', '--no-wrap'])[0]
