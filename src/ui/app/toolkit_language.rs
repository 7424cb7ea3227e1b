//! Macedonian for the toolkit's own messages, of which its catalogues have few or none.

use gtk::glib;
use saper::bundled;

const CATALOGUE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/toolkit-mk.mo"));

/// libadwaita 1.7 looks these up in the application's catalogue instead of its own, in any language.
const _: [&str; 4] = [
    // Translators: the name of a dialog's close button.
    gettext_noop("Close"),
    // Translators: a screen reader says this for a dialog's close button.
    gettext_noop("Close the window"),
    // Translators: a screen reader says this. Keep the %s, which is a message.
    gettext_noop("A toast appeared: %s"),
    // Translators: a screen reader says this. Keep each %s: a message, then a button's label.
    gettext_noop("A toast appeared: %s, has a button: %s"),
];

/// Only marks a message for the template.
const fn gettext_noop(message: &str) -> &str {
    message
}

/// For the command line. Call it before the arguments are parsed.
pub fn translate_glib() {
    // GLib binds its domain at the first message that it translates, which would undo our binding.
    glib::format_size(1000);
    mend("glib20", "Show GApplication options");
}

/// For the widgets. Call it once GTK and libadwaita have started, and so bound their domains.
pub fn translate_widgets() {
    mend("gtk40", "Close the window");
    mend("libadwaita", "Back");
}

/// A domain has only one folder, so the system's catalogue stays if it translates the sample.
fn mend(domain: &str, sample: &str) {
    let is_wanted = glib::language_names().iter().any(|language| language == "mk");
    if is_wanted && glib::dgettext(Some(domain), sample) == sample {
        let bound = bundled::unpack(&[(&format!("mk/LC_MESSAGES/{domain}.mo"), CATALOGUE)])
            .and_then(|folder| {
                gettextrs::bindtextdomain(domain, folder.as_ref())?;
                // This maps the catalogue into memory for good, so a temporary folder can go.
                glib::dgettext(Some(domain), sample);
                Ok(())
            });
        if let Err(error) = bound {
            tracing::warn!(domain, %error, "translations are not available");
        }
    }
}
