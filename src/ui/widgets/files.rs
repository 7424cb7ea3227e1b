//! Files that the player chooses.

use std::path::Path;

use gettextrs::gettext;
use gtk::prelude::*;
use gtk::{gio, glib};
use saper::text::{Fill, Worded};

use crate::ui::app::task::Crash;

/// With no suffixes it lets every file through.
pub fn filter(name: &str, suffixes: &[&str]) -> gtk::FileFilter {
    let filter = gtk::FileFilter::new();
    filter.set_name(Some(name));
    for suffix in suffixes {
        filter.add_suffix(suffix);
    }
    if suffixes.is_empty() {
        filter.add_pattern("*");
    }
    filter
}

/// Asks where to save, and gives a name that lacks an extension this one. The chooser comes back
/// with the whole name where only it can allow that: over a file that is there, and in a sandbox.
pub async fn choose_to_save(
    dialog: &gtk::FileDialog,
    window: &impl IsA<gtk::Window>,
    extension: &str,
    has_extension: impl Fn(&Path) -> bool,
) -> Option<gio::File> {
    loop {
        let file = dialog.save_future(Some(window)).await.ok()?;
        let (Some(name), Some(folder)) = (file.basename(), file.parent()) else {
            return Some(file);
        };
        if has_extension(&name) {
            return Some(file);
        }
        let name = name.with_added_extension(extension);
        let whole = folder.child(&name);
        let flags = gio::FileQueryInfoFlags::NOFOLLOW_SYMLINKS;
        if std::env::var_os("FLATPAK_ID").is_some() {
            dialog.set_initial_name(Some(&name.to_string_lossy()));
        } else if whole
            .query_info_future("standard::type", flags, glib::Priority::DEFAULT)
            .await
            .is_ok()
        {
            dialog.set_initial_file(Some(&whole));
        } else {
            return Some(whole);
        }
    }
}

/// Works on a file off the main loop. An error names the file.
pub async fn with_path<T: Send + 'static>(
    file: &gio::File,
    work: impl FnOnce(&Path) -> Result<T, String> + Send + 'static,
) -> Result<T, String> {
    let outcome = match file.path() {
        Some(path) => match gio::spawn_blocking(move || work(&path)).await {
            Ok(outcome) => outcome,
            Err(panic) => Err(Crash::from(panic).worded()),
        },
        None => Err(gettext("The file is not on this computer.")),
    };
    outcome.map_err(|problem| {
        let name = file.basename().unwrap_or_default();
        // Translators: {problem} is a whole sentence.
        gettext("“{file}”: {problem}").fill(&[("file", &name.display()), ("problem", &problem)])
    })
}
