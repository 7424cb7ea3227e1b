//! Prints the finished games. It reads a copy, so the game may be running meanwhile.

use std::env;
use std::io::Write;
use std::path::PathBuf;

use gettextrs::gettext;
use saper::statistics::{Export, ExportFormat};
use saper::store::{Store, StoreError};
use saper::text::{Worded, damaged_games};

use crate::failure::Failure;

pub fn run(json: bool, out: &mut impl Write) -> Result<(), Failure> {
    let folder = games_folder().ok_or_else(|| {
        Failure::Work(gettext("There is no home folder in which to look for saved games."))
    })?;
    let failure = |error: StoreError| {
        let cause = match error {
            StoreError::Damaged => {
                gettext("The file of saved games is damaged. Start Saper to have it repaired.")
            }
            StoreError::Unwritable => gettext("The file of saved games cannot be read."),
            error => error.worded(),
        };
        Failure::in_file(&folder, &cause)
    };
    let mut store = Store::copy_of(&folder).map_err(failure)?;
    let mut export = Export::begin(out, if json { ExportFormat::Json } else { ExportFormat::Csv })?;
    let mut from = None;
    loop {
        let stretch = store.stretch(from).map_err(failure)?;
        export.add(&stretch)?;
        from = stretch.next;
        if from.is_none() {
            break;
        }
    }
    let (out, damaged) = export.end()?;
    out.flush()?;
    if damaged == 0 {
        return Ok(());
    }
    Err(Failure::in_file(&folder, &damaged_games(damaged)))
}

/// Where GLib has the window keep them.
fn games_folder() -> Option<PathBuf> {
    let chosen = env::var_os("XDG_DATA_HOME").filter(|folder| !folder.is_empty());
    let data = chosen.map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".local/share")));
    Some(data?.join("saper"))
}
