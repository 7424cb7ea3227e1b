project(
  'saper',
  version: '1.2.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.1',
  default_options: ['buildtype=release'],
)

gnome = import('gnome')
i18n = import('i18n')

app_id = 'io.github.saper_game.Saper'
bindir = get_option('prefix') / get_option('bindir')
datadir = get_option('datadir')

# Cargo finds these by itself; asking here gives a clear error before a long build.
dependency('gtk4', version: '>= 4.18')
dependency('libadwaita-1', version: '>= 1.7')
dependency('sqlite3')
find_program('blueprint-compiler')
find_program('glib-compile-resources')
find_program('msgfmt')

custom_target(
  'cargo',
  output: ['saper', 'saper-cli'],
  command: [
    find_program('build-aux/meson-cargo'),
    find_program('cargo'),
    meson.project_source_root(),
    meson.project_build_root(),
    get_option('buildtype') == 'debug' ? 'debug' : 'release',
  ],
  build_always_stale: true,
  console: true,
  install: true,
  install_dir: bindir,
)

install_data('COPYING', install_dir: datadir / 'licenses' / app_id)

subdir('data')
subdir('po')

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)

meson.add_dist_script('build-aux/meson-dist')
