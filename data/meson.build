po_dir = meson.project_source_root() / 'po'

desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'applications',
)

metainfo = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'metainfo',
)

i18n.merge_file(
  input: app_id + '.mime.xml.in',
  output: app_id + '.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'mime/packages',
)

configure_file(
  input: app_id + '.service.in',
  output: app_id + '.service',
  configuration: {'bindir': bindir},
  install_dir: datadir / 'dbus-1/services',
)

install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data(
  'icons' / app_id + '-symbolic.svg',
  install_dir: datadir / 'icons/hicolor/symbolic/apps',
)

man_pages = files('man/saper.6', 'man/saper-cli.6')
install_man(man_pages)

test('desktop file', find_program('desktop-file-validate'), args: desktop_file)
test(
  'schema',
  find_program('glib-compile-schemas'),
  args: ['--strict', '--dry-run', meson.current_source_dir()],
)
appstreamcli = find_program('appstreamcli', required: false)
xmllint = find_program('xmllint', required: false)
if appstreamcli.found() and xmllint.found()
  test(
    'metainfo',
    find_program('../build-aux/check-metainfo'),
    args: [metainfo, meson.project_version()],
  )
endif
mandoc = find_program('mandoc', required: false)
if mandoc.found()
  test('man pages', mandoc, args: ['-Tlint', '-Wwarning', man_pages])
endif
