//! Files that the player chooses.

use gettextrs::gettext;
use gtk::gio;
use gtk::prelude::*;
use saper::formats;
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

/// Works on a file off the main loop. An error names the file.
pub async fn with_path<T: Send + 'static>(
    file: &gio::File,
    work: impl FnOnce(&std::path::Path) -> Result<T, formats::FormatError> + Send + 'static,
) -> Result<T, String> {
    let outcome = match file.path() {
        Some(path) => match gio::spawn_blocking(move || work(&path)).await {
            Ok(outcome) => outcome.map_err(|error| error.worded()),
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
