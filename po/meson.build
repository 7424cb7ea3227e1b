# Meson only compiles the catalogues. `build-aux/dev pot` extracts the messages.
i18n.gettext(meson.project_name())
